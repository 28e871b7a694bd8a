resource "lab_object" "net" {}

resource "lab_object" "network" {
  count = 2
}

resource "lab_object" "vm" {
  peer_id = lab_object.network[0].id
}

resource "lab_object" "base" {}

resource "lab_object" "vm_user" {
  peer_id = lab_object.base.id
}

variable "n" {
  default = 0
}

resource "lab_object" "net" {
}

resource "lab_object" "vm" {
  count   = var.n
  peer_id = lab_object.net.id
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "user" {
  peer_id = lab_object.net.id
}

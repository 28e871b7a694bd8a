resource "lab_object" "x" {
  count = 2
}

resource "lab_object" "y" {
  peer_id = lab_object.x[0].id
}

resource "lab_object" "z" {
}

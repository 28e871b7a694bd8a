resource "lab_object" "net" {
}

resource "lab_object" "user" {
  peer_id = lab_object.net.id
}

resource "lab_object" "left_out" {
  peer_id = lab_object.net.id
  lifecycle {
    create_before_destroy = true
  }
}

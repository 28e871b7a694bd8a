resource "lab_object" "x" {
  zone = "a"
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "user" {
  peer_id = lab_object.x.id
}

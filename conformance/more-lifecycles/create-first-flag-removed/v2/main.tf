resource "lab_object" "x" {
  zone = "b"
}

resource "lab_object" "user" {
  peer_id = lab_object.x.id
}

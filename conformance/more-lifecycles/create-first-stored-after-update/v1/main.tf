variable "note" {
  default = "a"
}

resource "lab_object" "net" {
  note = var.note
}

resource "lab_object" "vm" {
  peer_id = lab_object.net.id
  lifecycle {
    create_before_destroy = true
  }
}

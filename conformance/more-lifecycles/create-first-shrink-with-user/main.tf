variable "n" {
  default = 2
}

resource "lab_object" "x" {
  count = var.n
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "user" {
  peer_id = lab_object.x[var.n - 1].id
}

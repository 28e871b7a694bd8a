variable "n" {
  default = 2
}

variable "zone" {
  default = "x"
}

resource "lab_object" "pool" {
  count = var.n
}

resource "lab_object" "user" {
  zone    = var.zone
  peer_id = try(lab_object.pool[0].id, null)
  lifecycle {
    create_before_destroy = true
  }
}

variable "zone" {
  default = "a"
}

resource "lab_object" "p" {
}

resource "lab_object" "x" {
  zone      = var.zone
  parent_id = lab_object.p.id
  lifecycle {
    create_before_destroy = true
  }
}

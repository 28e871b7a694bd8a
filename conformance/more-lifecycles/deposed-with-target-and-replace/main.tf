variable "zone" {
  default = "a"
}

resource "lab_object" "x" {
  zone = var.zone
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "user" {
  note = lab_object.x.id
}

resource "lab_object" "lone" {
}

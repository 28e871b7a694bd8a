variable "zone" {
  default = "a"
}

resource "lab_object" "a" {
  zone = var.zone
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "t" {
}

resource "lab_object" "g" {
}

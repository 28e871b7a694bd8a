variable "zone" {
  default = "a"
}

resource "lab_object" "a2" {
  zone = var.zone
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "t2" {
}

resource "lab_object" "g2" {
}

moved {
  from = lab_object.a
  to   = lab_object.a2
}

moved {
  from = lab_object.t
  to   = lab_object.t2
}

moved {
  from = lab_object.g
  to   = lab_object.g2
}

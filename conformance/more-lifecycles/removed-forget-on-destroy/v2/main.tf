resource "lab_object" "b" {
}

removed {
  from = lab_object.a
  lifecycle {
    destroy = false
  }
}

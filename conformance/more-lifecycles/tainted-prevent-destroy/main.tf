resource "lab_object" "x" {
  lifecycle {
    prevent_destroy = true
  }
}

resource "lab_object" "y" {
}

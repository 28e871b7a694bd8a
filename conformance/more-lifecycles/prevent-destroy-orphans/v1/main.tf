variable "n" {
  default = 2
}

resource "lab_object" "x" {
  count = var.n
  lifecycle {
    prevent_destroy = true
  }
}

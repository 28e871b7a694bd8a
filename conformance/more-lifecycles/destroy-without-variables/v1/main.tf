variable "name" {
}

resource "lab_object" "x" {
  name = var.name
}

variable "name" {
}

resource "lab_object" "x" {
  name = var.nme
}

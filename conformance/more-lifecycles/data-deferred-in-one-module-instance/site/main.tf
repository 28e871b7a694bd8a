variable "name" {}
variable "note" {}

resource "lab_object" "main" {
  name = var.name
  note = var.note
}

data "lab_object" "main" {
  name       = var.name
  depends_on = [lab_object.main]
}

variable "name" {
  default = "x"
}

resource "lab_object" "x" {
  name = "x"
}

check "c" {
  data "lab_object" "probe" {
    name = var.name
  }
  assert {
    condition     = data.lab_object.probe.note == null
    error_message = "It does not hold."
  }
}

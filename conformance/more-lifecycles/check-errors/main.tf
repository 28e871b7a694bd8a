variable "i" {
  default = 0
}

resource "lab_object" "x" {
  count = 1
}

check "c" {
  assert {
    condition     = lab_object.x[var.i].id != ""
    error_message = "It does not hold."
  }
}

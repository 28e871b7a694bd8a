variable "note" {
  default = "a"
}

resource "lab_object" "x" {
  name = "x"
  note = var.note
}

locals {
  name = lab_object.x.name
}

data "lab_object" "guarded" {
  name = local.name
  lifecycle {
    postcondition {
      condition     = self.note != "bad"
      error_message = "It does not hold."
    }
  }
}

output "note" {
  value = data.lab_object.guarded.note
}

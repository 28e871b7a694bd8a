variable "limit" {
  default = 5
}

resource "lab_object" "x" {
  count = 2
  note  = "n${count.index}"
  lifecycle {
    precondition {
      condition     = count.index < var.limit
      error_message = "It does not hold."
    }
    postcondition {
      condition     = self.note != "n${var.limit - 5}x"
      error_message = "It does not hold."
    }
  }
}

resource "lab_object" "y" {
  note = lab_object.x[0].id
}

output "o" {
  value = lab_object.x[1].id
  precondition {
    condition     = var.limit != 3
    error_message = "It does not hold."
  }
}

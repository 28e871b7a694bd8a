variable "min" {
}

variable "id" {
  validation {
    condition     = length(var.id) > var.min
    error_message = "It does not hold."
  }
}

resource "lab_object" "y" {
  note = var.id
}

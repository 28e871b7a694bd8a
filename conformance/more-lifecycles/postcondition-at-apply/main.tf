variable "n" {
  default = 99
}

resource "lab_object" "x" {
  lifecycle {
    postcondition {
      condition     = length(self.id) > var.n
      error_message = "It does not hold."
    }
  }
}

resource "lab_object" "y" {
  parent_id = lab_object.x.id
}

output "x" {
  value = lab_object.x.id
}

output "y" {
  value = lab_object.y.id
}

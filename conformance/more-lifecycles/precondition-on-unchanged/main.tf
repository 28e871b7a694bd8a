variable "zone" {
  default = "a"
}

resource "lab_object" "x" {
  zone = var.zone
}

resource "lab_object" "y" {
  lifecycle {
    precondition {
      condition     = var.zone == "a" ? true : length(lab_object.x.id) > 99
      error_message = "It does not hold."
    }
  }
}

resource "lab_object" "z" {
  note       = var.zone
  depends_on = [lab_object.y]
}

output "o" {
  value = var.zone
  precondition {
    condition     = length(lab_object.x.id) > 1
    error_message = "It does not hold."
  }
}

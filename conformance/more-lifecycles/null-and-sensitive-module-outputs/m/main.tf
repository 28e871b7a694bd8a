variable "on" {
}

resource "lab_object" "y" {
  count = var.on ? 1 : 0
}

output "maybe" {
  value = one(lab_object.y[*].id)
}

output "secret" {
  value     = "s"
  sensitive = true
}

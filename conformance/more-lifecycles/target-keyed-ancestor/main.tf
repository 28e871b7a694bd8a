variable "note" {
  default = "a"
}

resource "lab_object" "pool" {
  count = 3
  note  = var.note
}

resource "lab_object" "user" {
  note = lab_object.pool[0].note
}

output "notes" {
  value = lab_object.pool[*].note
}

output "ids" {
  value = lab_object.pool[*].id
}

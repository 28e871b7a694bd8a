variable "note" {
}

resource "lab_object" "y" {
  for_each = { k = var.note }
  note     = each.value
}

output "note" {
  value = lab_object.y["k"].note
}

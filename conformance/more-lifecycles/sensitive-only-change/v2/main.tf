resource "lab_object" "x" {
  note = sensitive("n")
}

output "id" {
  value = lab_object.x.id
}

output "note" {
  value     = lab_object.x.note
  sensitive = true
}

resource "lab_object" "x" {
  note = "n"
}

output "old" {
  value = lab_object.x.id
}

output "note" {
  value = lab_object.x.note
}

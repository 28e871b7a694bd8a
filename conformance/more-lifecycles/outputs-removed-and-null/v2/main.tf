resource "lab_object" "x" {
}

output "note" {
  value = lab_object.x.note
}

output "new" {
  value = [lab_object.x.note]
}

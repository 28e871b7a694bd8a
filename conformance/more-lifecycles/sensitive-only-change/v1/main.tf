resource "lab_object" "x" {
  note = "n"
}

output "id" {
  value = lab_object.x.id
}

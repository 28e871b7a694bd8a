resource "lab_object" "x" {
}

output "id" {
  value = lab_object.x.id
}

resource "lab_object" "x" {
  note = sensitive("n")
}

output "all" {
  value = lab_object.x
}

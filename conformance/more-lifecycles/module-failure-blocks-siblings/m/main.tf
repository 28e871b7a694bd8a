resource "lab_object" "a" {
}

resource "lab_object" "b" {
  parent_id = lab_object.a.id
}

output "a" {
  value = lab_object.a.id
}

resource "lab_object" "a" {
}

resource "lab_object" "b" {
  parent_id = lab_object.a.id
}

output "id" {
  value = lab_object.b.id
}

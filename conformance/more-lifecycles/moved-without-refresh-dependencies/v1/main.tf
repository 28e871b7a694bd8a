resource "lab_object" "a" {
}

resource "lab_object" "user" {
  parent_id = lab_object.a.id
}

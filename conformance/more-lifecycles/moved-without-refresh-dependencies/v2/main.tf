resource "lab_object" "b" {
}

resource "lab_object" "user" {
  parent_id = lab_object.b.id
}

moved {
  from = lab_object.a
  to   = lab_object.b
}

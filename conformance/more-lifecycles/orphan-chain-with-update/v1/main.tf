resource "lab_object" "a" {
  note = "1"
}

resource "lab_object" "b" {
  parent_id = lab_object.a.id
}

resource "lab_object" "c" {
  parent_id = lab_object.b.id
}

resource "lab_object" "d" {
  note = lab_object.c.id
}

resource "lab_object" "c" {
}

moved {
  from = lab_object.a
  to   = lab_object.b
}

moved {
  from = lab_object.b
  to   = lab_object.a
}

resource "lab_object" "b" {
  count = 2
}

moved {
  from = lab_object.a
  to   = lab_object.b
}

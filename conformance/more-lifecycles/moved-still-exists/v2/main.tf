resource "lab_object" "a" {
  count = 2
}

resource "lab_object" "b" {
}

moved {
  from = lab_object.a[1]
  to   = lab_object.b
}

resource "lab_object" "c" {
}

resource "lab_object" "d" {
}

moved {
  from = lab_object.a
  to   = lab_object.c
}

moved {
  from = lab_object.a
  to   = lab_object.d
}

resource "lab_object" "b" {
  zone = "2"
}

resource "lab_object" "user" {
  parent_id = lab_object.b.id
}

moved {
  from = lab_object.a
  to   = lab_object.b
}

resource "lab_object" "p" {
  for_each = { x = 0, y = 1 }
  name     = "p${each.value}"
}

moved {
  from = lab_object.p[0]
  to   = lab_object.p["x"]
}

moved {
  from = lab_object.p[1]
  to   = lab_object.p["y"]
}

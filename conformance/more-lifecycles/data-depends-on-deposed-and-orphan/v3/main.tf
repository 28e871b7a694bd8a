resource "lab_object" "t" {
  name = "t"
}

resource "lab_object" "pool" {
  count = 1
}

data "lab_object" "d" {
  name       = "t"
  depends_on = [lab_object.pool, lab_object.t]
}

resource "lab_object" "user" {
  note = data.lab_object.d.id
}

resource "lab_object" "t" {
  name = "t"
}

resource "lab_object" "pool" {
  count = 2
}

resource "lab_object" "old" {
}

data "lab_object" "d" {
  name       = "t"
  depends_on = [lab_object.pool, lab_object.t]
}

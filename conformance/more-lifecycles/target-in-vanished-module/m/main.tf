resource "lab_object" "x" {
  count = 2
}

resource "lab_object" "y" {
}

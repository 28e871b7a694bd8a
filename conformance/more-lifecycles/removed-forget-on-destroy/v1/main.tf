resource "lab_object" "a" {
  name = "a"
}

resource "lab_object" "b" {
}

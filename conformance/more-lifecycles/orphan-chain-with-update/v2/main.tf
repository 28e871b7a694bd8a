resource "lab_object" "a" {
  note = "2"
}

resource "lab_object" "d" {
  note = "free"
}

resource "lab_object" "x" {
  note = "inner x"
}

resource "lab_object" "y" {
  note = "inner y"
}

resource "lab_object" "z" {
  note = "inner z"
}

resource "lab_object" "x" {
}

resource "lab_object" "y" {
}

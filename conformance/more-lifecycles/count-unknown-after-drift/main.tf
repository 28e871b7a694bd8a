resource "lab_object" "src" {
}

resource "lab_object" "x" {
  count = length(lab_object.src.id) > 0 ? 1 : 0
}

provider "gated" {
  token = "t"
}

resource "gated_record" "r" {
}

resource "lab_object" "x" {
}

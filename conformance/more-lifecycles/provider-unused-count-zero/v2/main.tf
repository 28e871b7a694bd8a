provider "gated" {
  token = ""
}

resource "lab_object" "x" {
}

resource "gated_record" "r" {
  count = 0
}

provider "gated" {
  token = ""
}

resource "lab_object" "x" {
}

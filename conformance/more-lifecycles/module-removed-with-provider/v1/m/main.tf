provider "gated" {
  token = "t"
}

resource "gated_record" "r" {
}

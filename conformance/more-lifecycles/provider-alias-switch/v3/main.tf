provider "gated" {
  token = "u"
}

resource "gated_record" "old" {
}

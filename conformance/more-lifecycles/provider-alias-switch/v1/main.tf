provider "gated" {
  alias = "a"
  token = "t"
}

resource "gated_record" "r" {
  provider = gated.a
}

resource "gated_record" "old" {
  provider = gated.a
}

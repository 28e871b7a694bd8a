provider "gated" {
  alias = "a"
  token = "t"
}

provider "gated" {
  token = "u"
}

resource "gated_record" "r" {
}

resource "gated_record" "old" {
  provider = gated.a
}

variable "token" {
  default   = "t"
  ephemeral = true
}

provider "gated" {
  token = var.token
}

resource "gated_record" "r" {
}

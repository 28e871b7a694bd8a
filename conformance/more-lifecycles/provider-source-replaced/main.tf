variable "v" {
  default = "a"
}

resource "lab_object" "key" {
  name = var.v
}

provider "gated" {
  token = lab_object.key.name
}

resource "gated_record" "r" {
  name = var.v
}

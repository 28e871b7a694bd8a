variable "zone" {
  default = "a"
}

resource "lab_object" "net" {
  zone = var.zone
}

resource "lab_object" "named" {
  name = "n-${var.zone}"
}

data "lab_object" "n" {
  name = lab_object.named.name
}

module "m" {
  source = "./m"
  net    = lab_object.net.id
  note   = data.lab_object.n.id
}

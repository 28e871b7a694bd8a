variable "n" {
}

resource "lab_object" "net" {
}

module "i" {
  source = "./m"
  count  = var.n
  net    = lab_object.net.id
}

output "ids" {
  value = module.i[*].id
}

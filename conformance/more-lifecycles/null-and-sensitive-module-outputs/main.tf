variable "on" {
  default = true
}

module "m" {
  source = "./m"
  on     = var.on
}

output "maybe" {
  value = module.m.maybe
}

output "secret" {
  value     = module.m.secret
  sensitive = true
}

output "open" {
  value = nonsensitive(module.m.secret)
}

resource "lab_object" "x" {
  note = module.m.secret
}

variable "n" {
  default = 1
}

module "m" {
  source = "./m"
  count  = var.n
}

module "e" {
  source = "./e"
  count  = var.n
}

output "ids" {
  value = module.m[*].id
}

output "first" {
  value = try(module.m[0].id, "none")
}

output "e" {
  value = module.e
}

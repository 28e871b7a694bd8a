variable "keys" {
  default = ["p", "q"]
}

variable "n" {
  default = 2
}

module "o" {
  source   = "./m"
  for_each = toset(var.keys)
  n        = var.n
}

output "ids" {
  value = { for k, o in module.o : k => o.ids }
}

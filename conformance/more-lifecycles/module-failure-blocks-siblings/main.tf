module "m" {
  source   = "./m"
  for_each = toset(["p", "q"])
}

output "q" {
  value = module.m["q"].a
}

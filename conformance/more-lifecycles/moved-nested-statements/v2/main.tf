module "new" {
  source   = "./m"
  for_each = toset(["p"])
}

moved {
  from = module.old
  to   = module.new
}

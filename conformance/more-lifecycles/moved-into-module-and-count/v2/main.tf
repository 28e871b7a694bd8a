module "m" {
  source = "./m"
}

moved {
  from = lab_object.x
  to   = module.m.lab_object.x
}

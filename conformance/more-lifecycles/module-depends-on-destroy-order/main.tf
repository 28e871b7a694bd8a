module "a" {
  source = "./m"
}

module "b" {
  source     = "./m"
  depends_on = [module.a]
}

resource "lab_object" "z" {
  depends_on = [module.b]
}

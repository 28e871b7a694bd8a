resource "lab_object" "a" {
  count = 2
}

module "m" {
  source = "./m"
}

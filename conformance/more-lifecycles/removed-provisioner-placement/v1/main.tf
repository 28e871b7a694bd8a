module "m" {
  source = "./m"
}

resource "lab_object" "x" {
  note = "root"
}

module "m" {
  source   = "./m"
  for_each = toset(["p"])
}

resource "lab_object" "other" {
}

import {
  to = module.m["p"].lab_object.x[0]
  id = "outside-aaaa"
}

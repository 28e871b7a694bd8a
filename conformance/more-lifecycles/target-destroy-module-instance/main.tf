module "m" {
  source = "./m"
  count  = 2
}

resource "lab_object" "user" {
  peer_id = module.m[0].id
}

output "ids" {
  value = module.m[*].id
}

module "m" {
  source = "./m"
}

resource "lab_object" "user" {
  note = module.m.name
}

output "late" {
  value      = lab_object.a.id
  depends_on = [lab_object.user]
}

resource "lab_object" "a" {
}

output "known" {
  value      = "k"
  depends_on = [lab_object.user]
}

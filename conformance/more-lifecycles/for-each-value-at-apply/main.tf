variable "zone" {
  default = "a"
}

resource "lab_object" "src" {
  for_each = toset(["p", "q"])
  zone     = var.zone
}

resource "lab_object" "x" {
  for_each = lab_object.src
  note     = each.value.id
}

module "m" {
  source   = "./m"
  for_each = lab_object.x
  note     = each.value.note
}

output "notes" {
  value = { for k, m in module.m : k => m.note }
}

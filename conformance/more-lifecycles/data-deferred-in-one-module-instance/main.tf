variable "notes" {
  default = { a = "1", b = "1" }
}

module "site" {
  source   = "./site"
  for_each = var.notes
  name     = each.key
  note     = each.value
}

locals {
  sizes = { standard = "2", premium = "8", burst = "4", archive = "1" }
}

resource "lab_object" "primary" {
  name = "primary"
  note = var.tier
}

resource "lab_object" "replica" {
  count     = var.replicas
  name      = "replica/${count.index}"
  parent_id = lab_object.primary.id
  note      = local.sizes[var.tier]
}

resource "lab_object" "network" {
  name = "network"
}

resource "lab_object" "account" {
  name = "account"
}

resource "lab_object" "role" {
  name      = "role"
  parent_id = lab_object.account.id
  note      = var.tier
}

data "lab_object" "role" {
  name       = "role"
  depends_on = [lab_object.network]
}

output "role_note" {
  value = data.lab_object.role.note
}

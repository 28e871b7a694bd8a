resource "lab_object" "a" {
}

resource "lab_object" "fails" {
}

resource "lab_object" "none" {
  count     = 0
  parent_id = lab_object.fails.id
}

resource "lab_object" "other" {
  count     = 0
  parent_id = lab_object.fails.id
}

locals {
  ids = lab_object.other[*].id
}

output "direct" {
  value = concat([lab_object.a.id], lab_object.none[*].id)
}

output "indirect" {
  value = concat([lab_object.a.id], local.ids)
}

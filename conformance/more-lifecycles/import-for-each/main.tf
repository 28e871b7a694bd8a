variable "ids" {
  default = { a = "outside-aaaa", b = "outside-bbbb" }
}

resource "lab_object" "x" {
  for_each = var.ids
  zone     = "z"
}

import {
  for_each = var.ids
  to       = lab_object.x[each.key]
  id       = each.value
}

output "ids" {
  value = { for k, v in lab_object.x : k => v.id }
}

# The build runs this, so that the code which most modules need is in V8's code cache.

variable "sizes" {
  type    = map(number)
  default = { a = 1, b = 2 }
}

locals {
  names = [for name, size in var.sizes : "${name}-${size}" if size > 0]
}

resource "terraform_data" "keyed" {
  for_each = var.sizes
  input    = merge({ name = each.key }, { size = each.value })
}

resource "terraform_data" "counted" {
  count            = length(local.names) > 0 ? length(local.names) : 0
  triggers_replace = [local.names[count.index], terraform_data.keyed["a"].id]
}

output "ids" {
  value = try(terraform_data.counted[*].id, null)
}

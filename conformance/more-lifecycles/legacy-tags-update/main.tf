variable "tags" {
  default = {}
  type    = map(string)
}

resource "lab_legacy" "x" {
  tags = var.tags
}

output "tags" {
  value = lab_legacy.x.tags
}

output "n" {
  value = try(length(lab_legacy.x.tags), -1)
}

variable "zone" {
  default = "a"
}

resource "lab_object" "src" {
  zone = var.zone
}

resource "lab_object" "x" {
  dynamic "rule" {
    for_each = length(lab_object.src.id) > 0 ? [1, 2] : []
    content {
      port = rule.value
      cidr = var.zone
    }
  }
}

output "n" {
  value = length(lab_object.x.rule)
}

variable "tags" {
  default = { a = "1", b = "1" }
  type    = map(string)
}

variable "port" {
  default = 1
}

resource "lab_object" "x" {
  tags = var.tags
  rule {
    port = var.port
  }
  lifecycle {
    ignore_changes = [tags["a"], tags.c, rule[0].port]
  }
}

output "x" {
  value = [lab_object.x.tags, lab_object.x.rule]
}

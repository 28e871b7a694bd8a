variable "v" {
  default = 1
}

resource "lab_object" "x" {
  tags = { a = var.v }
  lifecycle {
    ignore_changes = [tags.a]
  }
}

resource "lab_object" "y" {
  rule {
    port = var.v
  }
  lifecycle {
    ignore_changes = [rule[0]["port"]]
  }
}

resource "lab_object" "z" {
  members = [var.v, "b"]
  lifecycle {
    ignore_changes = [members[0], id]
  }
}

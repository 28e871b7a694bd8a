variable "net" {
}

variable "note" {
}

resource "lab_object" "vm" {
  parent_id = var.net
  note      = var.note
  lifecycle {
    create_before_destroy = true
  }
}

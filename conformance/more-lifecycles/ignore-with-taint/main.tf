variable "note" {
  default = "a"
}

resource "lab_object" "x" {
  note = var.note
  lifecycle {
    ignore_changes = [note]
  }
}

output "note" {
  value = lab_object.x.note
}

variable "secret" {
  default   = "s"
  sensitive = true
}

variable "keys" {
  default = []
  type    = set(string)
}

resource "lab_object" "x" {
  note = var.secret
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "up ${var.secret}"
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "plain"
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "down ${self.note}"
    when        = destroy
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${self.id}"
    when        = destroy
  }
}

resource "lab_object" "y" {
  for_each = length(var.keys) > 0 ? toset([var.secret]) : var.keys
}

variable "i" {
  default = 0
}

resource "lab_object" "pool" {
  count = 1
}

resource "lab_object" "x" {
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "first ${lab_object.pool[0].id}"
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "second ${lab_object.pool[var.i].id}"
    on_failure  = continue
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "third ${self.id}"
  }
}

variable "zone" {
  default = "a"
}

resource "lab_object" "x" {
  zone = var.zone
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "up ${self.zone}"
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "down ${self.zone}"
    when        = destroy
  }
  lifecycle {
    create_before_destroy = true
  }
}

output "id" {
  value = lab_object.x.id
}

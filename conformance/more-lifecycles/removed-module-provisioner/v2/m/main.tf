removed {
  from = lab_object.x
  lifecycle {
    destroy = true
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${each.key} ${self.note}"
    when        = destroy
  }
}

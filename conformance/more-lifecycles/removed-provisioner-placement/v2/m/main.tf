removed {
  from = lab_object.x
  lifecycle {
    destroy = true
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "inner ${self.note}"
    when        = destroy
  }
}

removed {
  from = lab_object.z
  lifecycle {
    destroy = true
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "inner ${self.note}"
    when        = destroy
  }
}

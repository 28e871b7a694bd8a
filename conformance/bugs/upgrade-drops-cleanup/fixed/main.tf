resource "lab_object" "host" {
  name = "host"
  note = var.team
}

removed {
  from = terraform_data.agent

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["lab-shell"]
    command     = "unregister agent"
  }
}

resource "lab_object" "host" {
  name = "host"
  note = var.team
}

resource "terraform_data" "agent" {
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "register agent"
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["lab-shell"]
    command     = "unregister agent"
  }
}

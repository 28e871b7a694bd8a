module "m" {
  source = "./m"
}

removed {
  from = module.m.lab_object.y
  lifecycle {
    destroy = true
  }
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "outer ${self.note}"
    when        = destroy
  }
}

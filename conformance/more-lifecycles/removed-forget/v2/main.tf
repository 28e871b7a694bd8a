removed {
  from = lab_object.a
  lifecycle {
    destroy = false
  }
}

removed {
  from = module.m
  lifecycle {
    destroy = false
  }
}

run "one_variable_cannot_read_another_of_the_run" {
  command = plan
  variables {
    own = "x"
    a   = var.own
  }
}

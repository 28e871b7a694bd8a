variables { a = var.missing }
run "own_value" {
  command = plan
  variables {
    a = "x"
  }
}

run "needs_the_broken_one" {
  command = plan
}

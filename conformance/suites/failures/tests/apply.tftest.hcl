test { parallel = true }

run "variable" {
  command   = apply
  state_key = "variable"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
}

run "unexpected" {
  command   = apply
  state_key = "unexpected"
  variables {
    name = "bad"
  }
}

run "missing" {
  command         = apply
  state_key       = "missing"
  expect_failures = [var.name]
  assert {
    condition     = var.name == "good"
    error_message = "It does not hold."
  }
}

run "precondition" {
  command   = apply
  state_key = "precondition"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre]
}

run "each_instance" {
  command   = apply
  state_key = "each_instance"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre[0], terraform_data.pre[1]]
}

run "one_instance_of_two" {
  command   = apply
  state_key = "one_instance_of_two"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre[0]]
}

run "postcondition" {
  command   = apply
  state_key = "postcondition"
  variables {
    breaks = "post"
  }
  expect_failures = [terraform_data.post]
}

run "output" {
  command   = apply
  state_key = "output"
  variables {
    breaks = "output"
  }
  expect_failures = [output.guarded]
}

run "check" {
  command   = apply
  state_key = "check"
  variables {
    breaks = "check"
  }
  expect_failures = [check.early]
}

run "unexpected_check" {
  command   = apply
  state_key = "unexpected_check"
  variables {
    breaks = "check"
  }
}

run "check_in_a_child" {
  command   = apply
  state_key = "check_in_a_child"
  variables {
    breaks = "inner"
  }
}

run "variable_of_a_child" {
  command   = apply
  state_key = "variable_of_a_child"
  variables {
    breaks = "child"
  }
  expect_failures = [var.breaks]
}

run "error_in_a_condition" {
  command   = apply
  state_key = "error_in_a_condition"
  variables {
    code = "x"
  }
  expect_failures = [var.code]
}

run "late_check" {
  command   = apply
  state_key = "late_check"
  module { source = "./late" }
}

run "late_check_expected" {
  command   = apply
  state_key = "late_check_expected"
  variables {
    word = "no"
  }
  expect_failures = [check.late]
  module { source = "./late" }
}

run "scoped_data" {
  command   = apply
  state_key = "scoped_data"
  module { source = "./scoped" }
}

run "scoped_data_fails" {
  command   = apply
  state_key = "scoped_data_fails"
  variables {
    text = "other"
  }
  module { source = "./scoped" }
}

run "scoped_data_expected" {
  command   = apply
  state_key = "scoped_data_expected"
  variables {
    text = "other"
  }
  expect_failures = [check.scoped]
  module { source = "./scoped" }
}

run "reads_a_failed_resource" {
  command   = apply
  state_key = "reads_a_failed_resource"
  variables {
    breaks = "post"
  }
  expect_failures = [terraform_data.post]
  assert {
    condition     = terraform_data.post.output == "post"
    error_message = "It does not hold."
  }
}

run "reads_what_follows_a_failure" {
  command   = apply
  state_key = "reads_what_follows_a_failure"
  variables {
    breaks = "post"
  }
  expect_failures = [terraform_data.post]
  assert {
    condition     = output.late == "post"
    error_message = "It does not hold."
  }
}


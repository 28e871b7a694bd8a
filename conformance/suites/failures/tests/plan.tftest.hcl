test { parallel = true }

run "variable" {
  command   = plan
  state_key = "variable"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
}

run "unexpected" {
  command   = plan
  state_key = "unexpected"
  variables {
    name = "bad"
  }
}

run "missing" {
  command         = plan
  state_key       = "missing"
  expect_failures = [var.name]
  assert {
    condition     = var.name == "good"
    error_message = "It does not hold."
  }
}

run "precondition" {
  command   = plan
  state_key = "precondition"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre]
}

run "each_instance" {
  command   = plan
  state_key = "each_instance"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre[0], terraform_data.pre[1]]
}

run "one_instance_of_two" {
  command   = plan
  state_key = "one_instance_of_two"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre[0]]
}

run "postcondition" {
  command   = plan
  state_key = "postcondition"
  variables {
    breaks = "post"
  }
  expect_failures = [terraform_data.post]
}

run "output" {
  command   = plan
  state_key = "output"
  variables {
    breaks = "output"
  }
  expect_failures = [output.guarded]
}

run "check" {
  command   = plan
  state_key = "check"
  variables {
    breaks = "check"
  }
  expect_failures = [check.early]
}

run "unexpected_check" {
  command   = plan
  state_key = "unexpected_check"
  variables {
    breaks = "check"
  }
}

run "check_in_a_child" {
  command   = plan
  state_key = "check_in_a_child"
  variables {
    breaks = "inner"
  }
}

run "variable_of_a_child" {
  command   = plan
  state_key = "variable_of_a_child"
  variables {
    breaks = "child"
  }
  expect_failures = [var.breaks]
}

run "error_in_a_condition" {
  command   = plan
  state_key = "error_in_a_condition"
  variables {
    code = "x"
  }
  expect_failures = [var.code]
}

run "late_check" {
  command   = plan
  state_key = "late_check"
  module { source = "./late" }
}

run "late_check_expected" {
  command   = plan
  state_key = "late_check_expected"
  variables {
    word = "no"
  }
  expect_failures = [check.late]
  module { source = "./late" }
}

run "scoped_data" {
  command   = plan
  state_key = "scoped_data"
  module { source = "./scoped" }
}

run "scoped_data_fails" {
  command   = plan
  state_key = "scoped_data_fails"
  variables {
    text = "other"
  }
  module { source = "./scoped" }
}

run "scoped_data_expected" {
  command   = plan
  state_key = "scoped_data_expected"
  variables {
    text = "other"
  }
  expect_failures = [check.scoped]
  module { source = "./scoped" }
}

run "reads_the_variable_afterwards" {
  command   = plan
  state_key = "reads_the_variable_afterwards"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
  assert {
    condition     = var.name == "bad" && local.early == "early"
    error_message = "It does not hold."
  }
}

run "reads_a_skipped_local" {
  command   = plan
  state_key = "reads_a_skipped_local"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
  assert {
    condition     = local.after == "BAD"
    error_message = "It does not hold."
  }
}

run "reads_a_skipped_resource" {
  command   = plan
  state_key = "reads_a_skipped_resource"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
  assert {
    condition     = length(terraform_data.pre) == 0
    error_message = "It does not hold."
  }
}

run "reads_a_skipped_output" {
  command   = plan
  state_key = "reads_a_skipped_output"
  variables {
    name = "bad"
  }
  expect_failures = [var.name]
  assert {
    condition     = output.guarded == "bad"
    error_message = "It does not hold."
  }
}

run "reads_another_resource" {
  command   = plan
  state_key = "reads_another_resource"
  variables {
    breaks = "pre"
  }
  expect_failures = [terraform_data.pre]
  assert {
    condition     = terraform_data.post.input == "pre"
    error_message = "It does not hold."
  }
}

run "unknown_condition" {
  command   = plan
  state_key = "unknown_condition"
  assert {
    condition     = terraform_data.post.id == "x"
    error_message = "It does not hold."
  }
}

run "unknown_and_false" {
  command   = plan
  state_key = "unknown_and_false"
  assert {
    condition     = terraform_data.post.id == "x" && var.name == "x"
    error_message = "It does not hold."
  }
}

run "unknown_but_not_null" {
  command   = plan
  state_key = "unknown_but_not_null"
  assert {
    condition     = terraform_data.post.id != null
    error_message = "It does not hold."
  }
}

run "null_condition" {
  command   = plan
  state_key = "null_condition"
  assert {
    condition     = var.name == "x" ? true : null
    error_message = "It does not hold."
  }
}

run "text_condition" {
  command   = plan
  state_key = "text_condition"
  assert {
    condition     = var.name == "x" ? "false" : "true"
    error_message = "It does not hold."
  }
}

run "undeclared_output" {
  command   = plan
  state_key = "undeclared_output"
  assert {
    condition     = output.absent == 1
    error_message = "It does not hold."
  }
}

run "wrong_attribute_in_can" {
  command   = plan
  state_key = "wrong_attribute_in_can"
  assert {
    condition     = !can(terraform_data.post.absent)
    error_message = "It does not hold."
  }
}

run "no_key_in_can" {
  command   = plan
  state_key = "no_key_in_can"
  assert {
    condition     = !can(terraform_data.pre.input)
    error_message = "It does not hold."
  }
}


run "setup" {
  module { source = "./tests/setup" }
  assert {
    condition     = output.paths == "tests/setup tests/setup tests/setup/inner tests/setup"
    error_message = "It does not hold."
  }
}

run "main_has_its_own_state" {
  assert {
    condition     = output.b != run.setup.b
    error_message = "It does not hold."
  }
}

run "one_source_shares_a_state" {
  module { source = "./tests/../tests/setup/" }
  assert {
    condition     = output.b == run.setup.b
    error_message = "It does not hold."
  }
}

run "the_root_as_a_module_does_not" {
  module { source = "./" }
  assert {
    condition     = output.b != run.main_has_its_own_state.b
    error_message = "It does not hold."
  }
}

run "keyed" {
  state_key = "shared"
  module { source = "./tests/setup" }
  assert {
    condition     = output.b != run.setup.b
    error_message = "It does not hold."
  }
}

run "another_module_takes_the_state_over" {
  state_key = "shared"
  assert {
    condition     = output.b == run.keyed.b
    error_message = "It does not hold."
  }
}

run "required_variable" {
  module { source = "./tests/needs" }
}

test { parallel = true }
run "reads_a_later_run" {
  state_key = "zero"
  variables {
    a = run.other_state.all
  }
}

run "breaks" {
  command   = plan
  state_key = "one"
  assert {
    condition     = output.id != ""
    error_message = "It does not hold."
  }
}

run "other_state" {
  state_key = "two"
}

run "same_state" {
  state_key = "one"
}

run "waits_for_all" {
  state_key = "three"
  parallel  = false
}

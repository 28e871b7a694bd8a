run "refresh_only_from_nothing" {
  command = plan
  plan_options { mode = refresh-only }
  assert {
    condition     = length(terraform_data.many) == 0 && output.word == "one"
    error_message = "It does not hold."
  }
}

run "targeted" {
  plan_options { target = [terraform_data.a] }
  assert {
    condition     = terraform_data.a.output == "one"
    error_message = "It does not hold."
  }
}

run "whole" {
  assert {
    condition     = output.a == run.targeted.a
    error_message = "It does not hold."
  }
}

run "a_plan_keeps_nothing" {
  command = plan
  variables {
    word = "two"
  }
  assert {
    condition     = terraform_data.b.input == "two" && output.b == run.whole.b
    error_message = "It does not hold."
  }
}

run "refresh_only_plan" {
  command = plan
  variables {
    word   = "two"
    copies = 0
  }
  plan_options { mode = refresh-only }
  assert {
    condition     = terraform_data.b.input == "one" && output.word == "two" && output.stored == "one"
    error_message = "It does not hold."
  }
}

run "refresh_only_keeps_orphans" {
  command = plan
  variables {
    copies = 0
  }
  plan_options { mode = refresh-only }
  assert {
    condition     = length(terraform_data.many) == 1
    error_message = "It does not hold."
  }
}

run "refresh_only_apply" {
  variables {
    word = "two"
  }
  plan_options { mode = refresh-only }
  assert {
    condition     = output.stored == "one" && output.word == "two"
    error_message = "It does not hold."
  }
}

run "replaced" {
  plan_options {
    replace = [terraform_data.b]
    refresh = false
  }
  assert {
    condition     = output.b != run.whole.b && output.a == run.whole.a
    error_message = "It does not hold."
  }
}

run "outside_the_target" {
  command = plan
  plan_options { target = [terraform_data.a] }
  assert {
    condition     = terraform_data.b.input == "one"
    error_message = "It does not hold."
  }
}

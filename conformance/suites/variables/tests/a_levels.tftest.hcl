variables {
  c      = upper(var.helper)
  helper = "file-${var.undeclared}"
}

run "file_wins_over_tfvars" {
  command = plan
  assert {
    condition     = output.all == "root tests FILE-ROOT"
    error_message = "It does not hold."
  }
  assert {
    condition     = var.helper == "file-root" && var.undeclared == "root"
    error_message = "It does not hold."
  }
}

run "run_wins_over_file" {
  variables {
    c     = "${var.c}!"
    size  = "3"
    extra = 5
  }
  assert {
    condition     = var.c == "FILE-ROOT!" && var.size == 3 && var.extra == 5
    error_message = "It does not hold."
  }
  assert {
    condition     = output.nothing == null && issensitive(output.secret)
    error_message = "It does not hold."
  }
}

run "reads_an_earlier_run" {
  command = plan
  variables {
    a      = run.run_wins_over_file.id
    secret = run.run_wins_over_file.secret
  }
  assert {
    condition     = var.a == run.run_wins_over_file.id && run.run_wins_over_file.nothing == null
    error_message = "It does not hold."
  }
  assert {
    condition     = run.run_wins_over_file.fleeting == "gone"
    error_message = "It does not hold."
  }
}

run "a_failure_lets_the_rest_go_on" {
  command = plan
  assert {
    condition     = var.size == 2
    error_message = "It does not hold."
  }
}

run "sensitive_output_into_a_plain_variable" {
  command = plan
  variables {
    b = run.run_wins_over_file.secret
  }
}

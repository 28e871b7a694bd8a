run "plans" {
  command = plan
}

run "reads_a_known_output" {
  command = plan
  variables {
    a = run.plans.all
  }
}

run "reads_an_unknown_output" {
  command = plan
  variables {
    a = run.plans.id
  }
}

run "skipped" {
  command = plan
}

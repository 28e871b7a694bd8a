variables { a = run.first.all }
run "first" {
  variables {
    a = "first"
  }
}

run "second" {
  assert {
    condition     = var.a == "first tests auto"
    error_message = "It does not hold."
  }
}

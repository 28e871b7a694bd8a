run "never_starts" {
}

run "local" {
  expect_failures = [local.early]
}

run "a_wrong_type_cannot_be_expected" {
  command = plan
  variables {
    size = "many"
  }
  expect_failures = [var.size]
}

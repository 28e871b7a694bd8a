test { parallel = true }

mock_provider "random" {}

run "import_from_a_mock" {
}

run "import_with_an_override" {
  state_key = "5"
  override_resource {
    target = random_integer.old
    values = { result = 4 }
  }
  assert {
    condition     = random_integer.old.result == 4 && random_integer.old.max == 5
    error_message = "It does not hold."
  }
}

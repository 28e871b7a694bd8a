run "passes_and_cannot_be_destroyed" {
  module { source = "./tests/stuck" }
}

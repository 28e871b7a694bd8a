variables { word = "word" }
mock_provider "random" {
  mock_resource "random_pet" {
    defaults = { id = var.word }
  }
}

mock_provider "random" { alias = "other" }
mock_provider "tls" {}
run "a_mock_reads_a_variable" {
  assert {
    condition     = random_pet.pets[0].id == "word"
    error_message = "It does not hold."
  }
}

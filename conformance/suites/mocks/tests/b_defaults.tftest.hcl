mock_provider "random" {
  source = "./tests/shared"
  mock_resource "random_integer" {
    defaults = { result = "7", min = 100, absent = true }
  }
  mock_resource "random_shuffle" {
    defaults = { result = reverse(["a", "b"]) }
  }
}

mock_provider "random" {
  alias           = "other"
  override_during = plan
  mock_resource "random_pet" {
    defaults = { id = "other", separator = "+" }
  }
}

mock_provider "tls" {
  mock_data "tls_certificate" {
    defaults = { certificates = [{ issuer = "me", unheard_of = 1 }] }
  }
}

run "during_plan" {
  command = plan
  assert {
    condition     = random_pet.other.id == "other" && random_pet.other.length == 0
    error_message = "It does not hold."
  }
  assert {
    condition     = data.tls_certificate.site.certificates[0].issuer == "me" && data.tls_certificate.site.certificates[0].version == 0
    error_message = "It does not hold."
  }
}

run "applied" {
  assert {
    condition     = random_integer.number.result == 7 && random_integer.number.min == 5
    error_message = "It does not hold."
  }
  assert {
    condition     = random_pet.pets[1].id == "from-file" && output.text == "overridden-in-file"
    error_message = "It does not hold."
  }
  assert {
    condition     = random_shuffle.order.result == tolist(["b", "a"])
    error_message = "It does not hold."
  }
}

run "swapped" {
  command   = plan
  state_key = "swapped"
  providers = {
    random       = random.other
    random.other = random
    tls          = tls
  }
  assert {
    condition     = random_pet.pets[0].id == "other"
    error_message = "It does not hold."
  }
}

run "only_types_with_a_block_are_known_in_a_plan" {
  command   = plan
  state_key = "swapped"
  providers = {
    random       = random.other
    random.other = random
    tls          = tls
  }
  assert {
    condition     = random_integer.number.result == 0
    error_message = "It does not hold."
  }
}

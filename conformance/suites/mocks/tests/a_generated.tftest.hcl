mock_provider "random" {}
mock_provider "random" { alias = "other" }
mock_provider "tls" {}
run "data_is_known_in_a_plan" {
  command = plan
  assert {
    condition     = length(data.tls_certificate.site.id) == 8 && length(data.tls_certificate.site.certificates) == 0
    error_message = "It does not hold."
  }
  assert {
    condition     = random_string.text.keepers == null
    error_message = "It does not hold."
  }
}

run "generated" {
  assert {
    condition     = can(regex("^[a-z0-9]{8}$", random_string.text.result)) && random_integer.number.result == 0
    error_message = "It does not hold."
  }
  assert {
    condition     = random_string.text.special == false && random_string.text.min_lower == 0
    error_message = "It does not hold."
  }
  assert {
    condition     = length(random_shuffle.order.result) == 0 && random_pet.pets[0].id != random_pet.pets[1].id
    error_message = "It does not hold."
  }
}

run "never_replaced" {
  command = plan
  variables {
    length = 20
  }
  assert {
    condition     = output.text == run.generated.text && random_string.text.length == 20
    error_message = "It does not hold."
  }
}

run "replaced_when_asked" {
  plan_options { replace = [random_string.text] }
  assert {
    condition     = output.text != run.generated.text
    error_message = "It does not hold."
  }
}

run "a_default_is_not_known_in_a_plan" {
  command = plan
  variables {
    copies = 3
  }
  assert {
    condition     = random_pet.pets[2].separator == "-"
    error_message = "It does not hold."
  }
}

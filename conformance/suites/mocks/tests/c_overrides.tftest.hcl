provider "random" {}
mock_provider "random" {
  alias = "other"
  override_resource {
    target = random_pet.other
    values = { id = "provider" }
  }
  override_resource {
    target = random_integer.number
    values = { result = 100 }
  }
}

override_data {
  target = data.tls_certificate.site
  values = { id = "file" }
}

override_resource {
  target = random_pet.pets[0]
  values = { id = "first" }
}

override_module {
  target  = module.child
  outputs = { id = "every" }
}

run "levels" {
  override_resource {
    target = random_pet.pets
    values = { id = "run" }
  }
  override_module {
    target  = module.child["y"]
    outputs = { id = "only-y", fixed = 1 }
  }
  assert {
    condition     = random_pet.pets[0].id == "first" && random_pet.pets[1].id == "run" && random_pet.other.id == "provider"
    error_message = "It does not hold."
  }
  assert {
    condition     = random_integer.number.result < 10 && data.tls_certificate.site.id == "file"
    error_message = "It does not hold."
  }
  assert {
    condition     = module.child["x"].id == "every" && module.child["y"].id == "only-y" && module.child["y"].fixed == 1
    error_message = "It does not hold."
  }
}

run "an_output_that_is_left_out" {
  assert {
    condition     = module.child["x"].fixed == null
    error_message = "It does not hold."
  }
}

run "too_late_for_what_exists" {
  override_resource {
    target = random_pet.other
    values = { id = "changed" }
  }
  override_data {
    target = data.tls_certificate.site
    values = { id = "run" }
  }
  assert {
    condition     = random_pet.other.id == "provider" && data.tls_certificate.site.id == "run"
    error_message = "It does not hold."
  }
}

run "during_plan" {
  command   = plan
  state_key = "fresh"
  override_resource {
    target          = random_string.text
    override_during = plan
    values          = { result = "planned" }
  }
  assert {
    condition     = output.text == "planned"
    error_message = "It does not hold."
  }
}

run "during_apply" {
  command   = plan
  state_key = "fresh"
  assert {
    condition     = random_pet.pets[0].id == "first"
    error_message = "It does not hold."
  }
}

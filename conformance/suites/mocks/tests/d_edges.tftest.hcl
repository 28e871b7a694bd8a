test { parallel = true }
mock_provider "random" {}
mock_provider "random" { alias = "other" }
mock_provider "tls" {}
variables { word = "word" }
run "inside_one_instance" {
  state_key = "1"
  override_resource {
    target = module.child["x"].random_uuid.id
    values = { result = "x" }
  }
  assert {
    condition     = module.child["x"].id == "x" && module.child["y"].id != "x"
    error_message = "It does not hold."
  }
}

run "a_module_without_its_key" {
  state_key = "2"
  override_resource {
    target = module.child.random_uuid.id
    values = { result = "x" }
  }
  assert {
    condition     = module.child["x"].id == "x"
    error_message = "It does not hold."
  }
}

run "a_value_of_the_wrong_type" {
  state_key = "3"
  override_resource {
    target = random_integer.number
    values = { result = "many" }
  }
}

run "a_reference" {
  state_key = "4"
  override_resource {
    target = random_string.text
    values = { result = var.word }
  }
  assert {
    condition     = output.text == "word"
    error_message = "It does not hold."
  }
}

run "a_module_that_names_no_provider" {
  module { source = "./caller" }
  assert {
    condition     = length(module.child.id) == 8
    error_message = "It does not hold."
  }
}

run "an_alias_that_is_not_passed" {
  state_key = "6"
  providers = { random = random, tls = tls }
}

run "a_target_that_is_not_there" {
  state_key = "7"
  override_resource { target = random_pet.absent }
}

run "a_null_value" {
  state_key = "8"
  override_resource {
    target = random_string.text
    values = { result = null }
  }
  assert {
    condition     = output.text == null
    error_message = "It does not hold."
  }
}

run "an_object_for_a_list_of_objects" {
  state_key = "9"
  override_data {
    target = data.tls_certificate.site
    values = { certificates = { issuer = "me" } }
  }
}

run "generated_text_during_plan_cannot_be_applied" {
  state_key = "10"
  override_resource {
    target          = random_pet.other
    override_during = plan
  }
}

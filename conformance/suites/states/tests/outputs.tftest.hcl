run "an_apply_keeps_an_output_that_the_plan_knew" {
  module { source = "./tests/kept" }
  assert {
    condition     = module.child.is_given
    error_message = "It does not hold."
  }
}

run "reads_what_does_not_exist" {
  command = plan
  assert {
    condition     = run.nowhere.all == "x"
    error_message = "It does not hold."
  }
}

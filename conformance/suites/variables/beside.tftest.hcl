run "test_folder_values_do_not_reach_here" {
  command = plan
  assert {
    condition     = output.all == "root root default"
    error_message = "It does not hold."
  }
}

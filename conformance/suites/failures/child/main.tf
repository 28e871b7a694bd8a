variable "breaks" {
  validation {
    condition     = var.breaks != "child"
    error_message = "Child."
  }
}

check "inner" {
  assert {
    condition     = var.breaks != "inner"
    error_message = "Inner."
  }
}

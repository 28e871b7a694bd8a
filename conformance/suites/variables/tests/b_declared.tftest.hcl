variable "undeclared" { type = string }
variable "count_of" {
  type    = number
  default = "4"
}

variables { size = var.count_of + 1 }
run "declared" {
  command = plan
  assert {
    condition     = var.size == 5 && var.undeclared == "root" && var.count_of == 4
    error_message = "It does not hold."
  }
}

run "functions" {
  variables {
    a = "${length(uuid())} ${length(timestamp())} ${fileexists("main.tf")}"
  }
  assert {
    condition     = var.a == "36 20 true"
    error_message = "It does not hold."
  }
}

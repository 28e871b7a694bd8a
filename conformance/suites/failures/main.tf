variable "name" {
  default = "good"
  validation {
    condition     = var.name != "bad"
    error_message = "Bad name."
  }
}

variable "code" {
  default = "a1"
  validation {
    condition     = regex("[0-9]", var.code) == "1"
    error_message = "Bad code."
  }
}

variable "breaks" { default = "" }
locals {
  early = "early"
  after = upper(var.name)
}

resource "terraform_data" "pre" {
  count = 2
  input = var.name
  lifecycle {
    precondition {
      condition     = var.breaks != "pre"
      error_message = "Precondition."
    }
  }
}

resource "terraform_data" "post" {
  input = var.breaks
  lifecycle {
    postcondition {
      condition     = self.output != "post"
      error_message = "Postcondition."
    }
  }
}

module "child" {
  source = "./child"
  breaks = var.breaks
}

output "guarded" {
  value = var.name
  precondition {
    condition     = var.breaks != "output"
    error_message = "Output."
  }
}

output "late" { value = terraform_data.post.output }
check "early" {
  assert {
    condition     = var.breaks != "check"
    error_message = "Check."
  }
}

variable "tier" {
  type    = string
  default = "standard"

  validation {
    condition     = contains(["standard", "premium", "burst", "archive"], var.tier)
    error_message = "Use one of: standard, premium, burst, archive."
  }
}

variable "replicas" {
  type    = number
  default = 0

  validation {
    condition     = var.replicas >= 0 && var.replicas <= 3 && floor(var.replicas) == var.replicas
    error_message = "Use a whole number from 0 to 3."
  }
}

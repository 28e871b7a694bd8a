variable "zones" {
  type    = number
  default = 2

  validation {
    condition     = var.zones >= 1 && var.zones <= 6 && floor(var.zones) == var.zones
    error_message = "Use a whole number from 1 to 6."
  }
}

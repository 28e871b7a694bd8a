variable "nodes" {
  type    = number
  default = 2

  validation {
    condition     = var.nodes >= 1 && var.nodes <= 4 && floor(var.nodes) == var.nodes
    error_message = "Use a whole number from 1 to 4."
  }
}

variable "team" {
  type    = string
  default = "core"

  validation {
    condition     = contains(["core", "edge"], var.team)
    error_message = "Use one of: core, edge."
  }
}

variable "tracing" {
  type    = bool
  default = false
}

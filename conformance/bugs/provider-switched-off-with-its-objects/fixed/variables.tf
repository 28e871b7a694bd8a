variable "dns" {
  type    = bool
  default = true
}

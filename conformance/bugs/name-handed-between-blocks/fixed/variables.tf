variable "managed" {
  type    = bool
  default = false
}

variable "lo" {
  default = 1
}

variable "hi" {
  default = 2
  validation {
    condition     = var.hi > var.lo
    error_message = "It does not hold."
  }
}

resource "lab_object" "x" {
}

module "m" {
  source = "./m"
  id     = lab_object.x.id
  min    = var.lo
}

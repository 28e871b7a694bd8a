variable "given" {
  nullable = false
  default  = []
}

output "is_given" { value = var.given != [] }

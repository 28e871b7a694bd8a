variable "a" { default = "default" }
variable "b" { default = "default" }
variable "c" { default = "default" }
variable "size" {
  type    = number
  default = 1
}

variable "secret" {
  default   = "hush"
  sensitive = true
}

resource "terraform_data" "kept" { input = var.a }
output "all" { value = "${var.a} ${var.b} ${var.c}" }
output "id" { value = terraform_data.kept.id }
output "nothing" { value = null }
output "secret" {
  value     = var.secret
  sensitive = true
}

output "fleeting" {
  value     = "gone"
  ephemeral = true
}

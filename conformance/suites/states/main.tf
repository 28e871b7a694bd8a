variable "word" { default = "one" }
variable "copies" { default = 1 }
resource "terraform_data" "a" {
  input = var.word
  lifecycle { prevent_destroy = true }
}

resource "terraform_data" "b" { input = var.word }
resource "terraform_data" "many" { count = var.copies }
output "a" { value = terraform_data.a.id }
output "b" { value = terraform_data.b.id }
output "word" { value = var.word }
output "stored" { value = terraform_data.b.input }

variable "v" {
  default = "a"
}

resource "terraform_data" "a" {
  input = var.v
}

resource "terraform_data" "b" {
  triggers_replace = [terraform_data.a.output]
}

resource "lab_object" "x" {
  zone = terraform_data.a.output
  note = terraform_data.a.input
}

output "o" {
  value = terraform_data.a.output
}

terraform {
  required_providers {
    random = {
      source                = "hashicorp/random"
      configuration_aliases = [random.other]
    }
    tls = { source = "hashicorp/tls" }
  }
}

variable "length" { default = 8 }
variable "copies" { default = 2 }
resource "random_string" "text" { length = var.length }
resource "random_integer" "number" {
  min = 5
  max = 9
}

resource "random_pet" "pets" { count = var.copies }
resource "random_pet" "other" { provider = random.other }
resource "random_shuffle" "order" { input = ["a", "b"] }
data "tls_certificate" "site" { content = "certificate" }
module "child" {
  source   = "./child"
  for_each = toset(["x", "y"])
}

output "text" { value = random_string.text.result }

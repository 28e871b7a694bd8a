provider "aws" {
  region = "eu-west-1"
}

variable "later" {
  type = bool
}

# What this triggers is replaced in the second step, under the same name.
resource "terraform_data" "later" {
  input = var.later
}

# One of the images that moto starts with.
locals {
  image = "ami-12c6146b"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "a" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.1.0/24"
  availability_zone = "eu-west-1a"
}

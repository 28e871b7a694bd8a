provider "aws" {
  region = "eu-west-1"
}

variable "later" {
  type = bool
}

# What these trigger is replaced in the second step, under the same name. There are two, since one failed delete holds
# back its trigger's update, and with it every create that waits for that.
resource "terraform_data" "in_use" {
  input = var.later
}

resource "terraform_data" "parents" {
  input = var.later
}

locals {
  trust = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }]
  })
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

resource "aws_subnet" "b" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.2.0/24"
  availability_zone = "eu-west-1b"
}

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = local.policy
}

resource "aws_iam_role" "function" {
  name               = "function"
  assume_role_policy = local.trust
}

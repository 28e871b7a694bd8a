# rule: An instance stores its security groups by name, so ids replace it in every plan.

resource "aws_security_group" "by_id" {
  name   = "by-id"
  vpc_id = aws_vpc.main.id
}

resource "aws_instance" "by_id" {
  ami             = local.image
  instance_type   = "t3.micro"
  subnet_id       = aws_subnet.a.id
  security_groups = [aws_security_group.by_id.id]
}

# rule: New user data replaces an instance only with user_data_replace_on_change.

# Only the last plan changes it, since moto cannot decode the user data of an update.
variable "script" {
  default = "echo one"
}

resource "aws_instance" "scripted" {
  for_each                    = { replaced = true, updated = false }
  ami                         = local.image
  instance_type               = "t3.micro"
  subnet_id                   = aws_subnet.a.id
  user_data                   = var.script
  user_data_replace_on_change = each.value
}

# rule: A parameter's tier goes up in place, and down by replacement.

resource "aws_ssm_parameter" "raised" {
  name  = "/raised"
  type  = "String"
  value = "one"
  tier  = var.later ? "Advanced" : "Standard"
}

resource "aws_ssm_parameter" "lowered" {
  name  = "/lowered"
  type  = "String"
  value = "one"
  tier  = var.later ? "Standard" : "Advanced"
}

# rule: A VPC's tenancy becomes the default in place, and dedicated by replacement.

resource "aws_vpc" "shared" {
  cidr_block       = "10.2.0.0/16"
  instance_tenancy = var.later ? "default" : "dedicated"
}

resource "aws_vpc" "dedicated" {
  cidr_block       = "10.3.0.0/16"
  instance_tenancy = var.later ? "dedicated" : "default"
}

# rule: A launch template's change gives a new latest_version.

resource "aws_launch_template" "node" {
  name          = "node"
  instance_type = var.later ? "t3.small" : "t3.micro"
}

resource "terraform_data" "template_version" {
  input = aws_launch_template.node.latest_version
}

# rule: A parameter's new value gives a new version.

resource "aws_ssm_parameter" "versioned" {
  name  = "/versioned"
  type  = "String"
  value = var.later ? "two" : "one"
}

resource "terraform_data" "parameter_version" {
  input = aws_ssm_parameter.versioned.version
}

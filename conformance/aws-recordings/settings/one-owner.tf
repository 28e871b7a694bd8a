# rule: A security group with inline rules reads back a separate rule.

resource "aws_security_group" "mixed" {
  name   = "mixed"
  vpc_id = aws_vpc.main.id
  ingress {
    protocol    = "tcp"
    from_port   = 80
    to_port     = 80
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group_rule" "mixed" {
  security_group_id = aws_security_group.mixed.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["10.0.0.0/8"]
}

# rule: A security group reads back a separate ingress rule only if it has inline ones.

resource "aws_security_group" "inline" {
  name   = "inline"
  vpc_id = aws_vpc.main.id
  ingress {
    protocol    = "tcp"
    from_port   = 80
    to_port     = 80
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group" "bare" {
  name   = "bare"
  vpc_id = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  for_each          = { inline = aws_security_group.inline.id, bare = aws_security_group.bare.id }
  security_group_id = each.value
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
}

# rule: A route table with inline routes reads back a separate route.

resource "aws_route_table" "mixed" {
  vpc_id = aws_vpc.main.id
  route {
    cidr_block = "192.0.2.0/24"
    gateway_id = aws_internet_gateway.out.id
  }
}

resource "aws_route" "mixed" {
  route_table_id         = aws_route_table.mixed.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.out.id
}

# rule: A network ACL with inline rules reads back a separate rule.

resource "aws_network_acl" "mixed" {
  vpc_id = aws_vpc.main.id
  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    from_port  = 80
    to_port    = 80
    cidr_block = "10.0.0.0/8"
  }
}

resource "aws_network_acl_rule" "mixed" {
  network_acl_id = aws_network_acl.mixed.id
  rule_number    = 200
  rule_action    = "allow"
  protocol       = "tcp"
  from_port      = 443
  to_port        = 443
  cidr_block     = "10.0.0.0/8"
}

# rule: A role with managed_policy_arns reads back a separate attachment.

resource "aws_iam_policy" "listed" {
  name   = "listed"
  policy = local.policy
}

resource "aws_iam_policy" "unlisted" {
  name   = "unlisted"
  policy = local.policy
}

resource "aws_iam_role" "listing" {
  name                = "listing"
  assume_role_policy  = local.trust
  managed_policy_arns = [aws_iam_policy.listed.arn]
}

resource "aws_iam_role_policy_attachment" "unlisted" {
  role       = aws_iam_role.listing.name
  policy_arn = aws_iam_policy.unlisted.arn
}

# rule: A role with inline_policy reads back a separate policy.

resource "aws_iam_role" "inline" {
  name               = "inline"
  assume_role_policy = local.trust
  inline_policy {
    name   = "inline"
    policy = local.policy
  }
}

resource "aws_iam_role_policy" "separate" {
  name   = "separate"
  role   = aws_iam_role.inline.name
  policy = local.policy
}

# rule: An aws_iam_policy_attachment owns every attachment of its policy.

resource "aws_iam_policy" "owned" {
  name   = "owned"
  policy = local.policy
}

resource "aws_iam_role" "holder" {
  count              = 2
  name               = "holder-${count.index}"
  assume_role_policy = local.trust
}

resource "aws_iam_policy_attachment" "owned" {
  name       = "owned"
  policy_arn = aws_iam_policy.owned.arn
  roles      = [aws_iam_role.holder[0].name]
}

resource "aws_iam_role_policy_attachment" "owned" {
  role       = aws_iam_role.holder[1].name
  policy_arn = aws_iam_policy.owned.arn
  depends_on = [aws_iam_policy_attachment.owned]
}

# rule: Two attachments of a policy to a role are one, and go together.

resource "aws_iam_policy" "doubled" {
  name   = "doubled"
  policy = local.policy
}

resource "aws_iam_role" "doubled" {
  name               = "doubled"
  assume_role_policy = local.trust
}

resource "aws_iam_role_policy_attachment" "doubled" {
  role       = aws_iam_role.doubled.name
  policy_arn = aws_iam_policy.doubled.arn
}

resource "aws_iam_role_policy_attachment" "doubled_again" {
  count      = var.later ? 0 : 1
  role       = aws_iam_role.doubled.name
  policy_arn = aws_iam_policy.doubled.arn
  depends_on = [aws_iam_role_policy_attachment.doubled]
}

# rule: An account has one password policy.

resource "aws_iam_account_password_policy" "short" {
  minimum_password_length = 10
}

resource "aws_iam_account_password_policy" "long" {
  minimum_password_length = 20
  depends_on              = [aws_iam_account_password_policy.short]
}

# rule: A bucket has one policy.

resource "aws_s3_bucket" "shared" {
  bucket = "shared"
}

resource "aws_s3_bucket_policy" "all" {
  bucket = aws_s3_bucket.shared.bucket
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "cloudtrail.amazonaws.com" }, Action = "s3:*", Resource = "arn:aws:s3:::shared/*" }]
  })
}

resource "aws_s3_bucket_policy" "reading" {
  bucket = aws_s3_bucket.shared.bucket
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "cloudtrail.amazonaws.com" }, Action = "s3:GetObject", Resource = "arn:aws:s3:::shared/*" }]
  })
  depends_on = [aws_s3_bucket_policy.all]
}

# rule: Two topics with one name are one.

resource "aws_sns_topic" "alerts" {
  name = "alerts"
}

resource "aws_sns_topic" "alerts_again" {
  count      = var.later ? 0 : 1
  name       = "alerts"
  depends_on = [aws_sns_topic.alerts]
}

# rule: Two event rules with one name are one.

resource "aws_cloudwatch_event_rule" "hourly" {
  name                = "tick"
  schedule_expression = "rate(1 hour)"
}

resource "aws_cloudwatch_event_rule" "daily" {
  name                = "tick"
  schedule_expression = "rate(1 day)"
  depends_on          = [aws_cloudwatch_event_rule.hourly]
}

# rule: A parameter with overwrite takes over another of its name.

resource "aws_ssm_parameter" "first" {
  name  = "/shared"
  type  = "String"
  value = "one"
}

resource "aws_ssm_parameter" "second" {
  name       = "/shared"
  type       = "String"
  value      = "two"
  overwrite  = true
  depends_on = [aws_ssm_parameter.first]
}

# rule: An object's tags read back a separate tag.

resource "aws_vpc" "tagged" {
  cidr_block = "10.1.0.0/16"
  tags       = { Name = "tagged" }
}

resource "aws_ec2_tag" "team" {
  resource_id = aws_vpc.tagged.id
  key         = "team"
  value       = "web"
}

# rule: A managed policy is the same with a lone action in a list.

resource "aws_iam_policy" "respelled" {
  name   = "respelled"
  policy = var.later ? replace(local.policy, "\"s3:GetObject\"", "[\"s3:GetObject\"]") : local.policy
}

# rule: A trust policy is the same with its services in another order.

resource "aws_iam_role" "reordered" {
  name = "reordered"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = var.later ? ["ec2.amazonaws.com", "ecs.amazonaws.com"] : ["ecs.amazonaws.com", "ec2.amazonaws.com"] }
    }]
  })
}

# rule: An event pattern is the same with other spacing.

resource "aws_cloudwatch_event_rule" "spaced" {
  name          = "spaced"
  event_pattern = var.later ? "{ \"source\": [ \"app\" ] }" : "{\"source\":[\"app\"]}"
}

# rule: Container definitions are the same with a default spelled out.

resource "aws_ecs_task_definition" "spelled_out" {
  family                = "spelled-out"
  container_definitions = var.later ? jsonencode([{ name = "app", image = "app", memory = 128, essential = true }]) : jsonencode([{ name = "app", image = "app", memory = 128 }])
}

# rule: An image repository's lifecycle policy is the same with other spacing.

resource "aws_ecr_repository" "spaced" {
  name = "spaced"
}

resource "aws_ecr_lifecycle_policy" "spaced" {
  repository = aws_ecr_repository.spaced.name
  policy = replace(jsonencode({
    rules = [{
      rulePriority = 1
      selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 5 }
      action       = { type = "expire" }
    }]
  }), ",", var.later ? ", " : ",")
}

# rule: A record's name is the same in capitals and with a final dot.

resource "aws_route53_zone" "site" {
  name = "example.com"
}

resource "aws_route53_record" "respelled" {
  zone_id = aws_route53_zone.site.zone_id
  name    = var.later ? "WWW.example.com." : "www.example.com"
  type    = "A"
  ttl     = 60
  records = ["192.0.2.1"]
}

# rule: A key's alias is the same with the key's ARN for its id.

resource "aws_kms_key" "aliased" {

}

resource "aws_kms_alias" "respelled" {
  name          = "alias/data"
  target_key_id = var.later ? aws_kms_key.aliased.arn : aws_kms_key.aliased.key_id
}

# rule: A security group rule is the same with its protocol as a number.

resource "aws_security_group" "numbered" {
  name   = "numbered"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "numbered" {
  for_each          = { tcp = "6", udp = "17", icmp = "1", all = "-1" }
  security_group_id = aws_security_group.numbered.id
  type              = "ingress"
  protocol          = var.later ? each.value : each.key
  from_port         = 0
  to_port           = 0
  cidr_blocks       = ["10.0.0.0/8"]
}

# rule: A user with an attached policy cannot be deleted.

resource "aws_iam_user" "attached" {
  name = "attached"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_iam_user_policy_attachment" "attached" {
  user       = aws_iam_user.attached.name
  policy_arn = aws_iam_policy.read.arn
}

# rule: A user with a policy of its own cannot be deleted.

resource "aws_iam_user" "entitled" {
  name = "entitled"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_iam_user_policy" "entitled" {
  name   = "read"
  user   = aws_iam_user.entitled.name
  policy = local.policy
}

# rule: A bucket with an object cannot be deleted.

resource "aws_s3_bucket" "filled" {
  bucket = "filled"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_s3_object" "filled" {
  bucket  = aws_s3_bucket.filled.bucket
  key     = "file"
  content = "text"
}

# rule: A zone with a record cannot be deleted.

resource "aws_route53_zone" "filled" {
  name = "example.com"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_route53_record" "filled" {
  zone_id = aws_route53_zone.filled.zone_id
  name    = "www"
  type    = "A"
  ttl     = 60
  records = ["192.0.2.1"]
  lifecycle {
    ignore_changes = [zone_id]
  }
}

# rule: A file system with a mount target cannot be deleted.

resource "aws_efs_file_system" "mounted" {
  creation_token = "mounted"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_efs_mount_target" "mounted" {
  file_system_id  = aws_efs_file_system.mounted.id
  subnet_id       = aws_subnet.a.id
  security_groups = [aws_vpc.main.default_security_group_id]
  lifecycle {
    ignore_changes = [file_system_id]
  }
}

# rule: An attached volume cannot be deleted.

resource "aws_instance" "host" {
  ami           = local.image
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.a.id
}

resource "aws_ebs_volume" "attached" {
  availability_zone = "eu-west-1a"
  size              = 1
  timeouts {
    delete = "10s"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_volume_attachment" "attached" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.host.id
  volume_id   = aws_ebs_volume.attached.id
  lifecycle {
    ignore_changes = [volume_id]
  }
}

# rule: A target group that a listener forwards to cannot be deleted.

resource "aws_lb" "front" {
  name    = "front"
  subnets = [aws_subnet.a.id, aws_subnet.b.id]
}

resource "aws_lb_target_group" "forwarded" {
  name     = "forwarded"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_lb_listener" "front" {
  load_balancer_arn = aws_lb.front.arn
  port              = 80
  protocol          = "HTTP"
  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.forwarded.arn
  }
  lifecycle {
    ignore_changes = [default_action]
  }
}

# rule: The active set of receipt rules cannot be deleted.

resource "aws_ses_receipt_rule_set" "active" {
  rule_set_name = "active"
  lifecycle {
    replace_triggered_by = [terraform_data.in_use]
  }
}

resource "aws_ses_active_receipt_rule_set" "active" {
  rule_set_name = aws_ses_receipt_rule_set.active.rule_set_name
}

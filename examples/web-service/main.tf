# This module validates, plans, applies and destroys. It still has a lifecycle bug: run `tfsim check` here.

resource "aws_lb" "web" {
  name    = var.name
  subnets = var.subnet_ids
}

resource "aws_lb_target_group" "web" {
  name     = var.name
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id

  # A target group cannot be deleted while the listener forwards to it.
  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "web" {
  load_balancer_arn = aws_lb.web.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

output "url" {
  value = "http://${aws_lb.web.dns_name}"
}

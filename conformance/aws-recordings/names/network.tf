# rule: A security group's name is unique in its VPC.

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "web_again" {
  name       = "web"
  vpc_id     = aws_vpc.main.id
  depends_on = [aws_security_group.web]
}

resource "aws_security_group" "web_elsewhere" {
  name       = "web"
  vpc_id     = aws_vpc.other.id
  depends_on = [aws_security_group.web]
}

# rule: A subnet's range is unique in its VPC.

resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_subnet" "app_again" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
  depends_on = [aws_subnet.app]
}

resource "aws_subnet" "app_elsewhere" {
  vpc_id     = aws_vpc.other.id
  cidr_block = "10.0.1.0/24"
  depends_on = [aws_subnet.app]
}

# rule: A security group takes the same rule only once.

resource "aws_security_group" "ruled" {
  name   = "ruled"
  vpc_id = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.ruled.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
}

resource "aws_vpc_security_group_ingress_rule" "https_again" {
  security_group_id = aws_security_group.ruled.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
  depends_on        = [aws_vpc_security_group_ingress_rule.https]
}

# rule: A route table has one route for each destination.

resource "aws_internet_gateway" "out" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "public" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "default" {
  route_table_id         = aws_route_table.public.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.out.id
}

resource "aws_route" "default_again" {
  route_table_id         = aws_route_table.public.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.out.id
  depends_on             = [aws_route.default]
}

# rule: A network ACL has one rule for each number and direction.

resource "aws_network_acl" "edge" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl_rule" "inward" {
  network_acl_id = aws_network_acl.edge.id
  rule_number    = 100
  protocol       = "-1"
  rule_action    = "allow"
  cidr_block     = "10.0.0.0/8"
}

resource "aws_network_acl_rule" "inward_again" {
  network_acl_id = aws_network_acl.edge.id
  rule_number    = 100
  protocol       = "-1"
  rule_action    = "allow"
  cidr_block     = "10.0.0.0/8"
  depends_on     = [aws_network_acl_rule.inward]
}

resource "aws_network_acl_rule" "outward" {
  network_acl_id = aws_network_acl.edge.id
  rule_number    = 100
  egress         = true
  protocol       = "-1"
  rule_action    = "allow"
  cidr_block     = "10.0.0.0/8"
  depends_on     = [aws_network_acl_rule.inward]
}

# rule: A target group's name is unique, even across VPCs.

resource "aws_lb_target_group" "app" {
  name     = "app"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}

resource "aws_lb_target_group" "app_again" {
  name       = "app"
  port       = 81
  protocol   = "HTTP"
  vpc_id     = aws_vpc.other.id
  depends_on = [aws_lb_target_group.app]
}

# The build checks this, so that the code of a search is in V8's code cache. Its bugs are meant: they bring in the
# code that shrinks, blames and mends.

variable "name" {
  type = string
}

variable "create" {
  type    = bool
  default = true
}

variable "subnets" {
  type    = map(object({ cidr = string, tags = optional(map(string), {}) }))
  default = { a = { cidr = "10.0.1.0/24" } }
}

data "aws_region" "current" {}

resource "aws_vpc" "this" {
  count      = var.create ? 1 : 0
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "${var.name}-${data.aws_region.current.region}" }
}

resource "aws_subnet" "this" {
  for_each   = { for key, subnet in var.subnets : key => subnet if length(subnet.cidr) > 0 }
  vpc_id     = aws_vpc.this[0].id
  cidr_block = each.value.cidr
  tags       = merge(each.value.tags, { Name = format("%s-%s", var.name, each.key) })
}

output "vpc_id" {
  value = try(aws_vpc.this[0].id, null)
}

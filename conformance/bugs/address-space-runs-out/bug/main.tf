resource "lab_object" "subnet" {
  count = var.zones
  name  = "subnet/${count.index}"

  rule {
    port = 443
    cidr = cidrsubnet("10.0.0.0/16", 2, count.index)
  }
}

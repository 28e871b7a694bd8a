resource "lab_object" "route" {
  for_each = var.routes
  name     = "route/${each.key}"
  note     = "${each.value.prefix}/*"

  rule {
    port = each.value.port
  }
}

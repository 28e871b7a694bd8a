resource "lab_object" "route" {
  for_each = var.routes
  name     = "route/${each.key}"
  note     = "${coalesce(each.value.prefix, "/app")}/*"

  rule {
    port = each.value.port
  }
}

resource "lab_object" "service" {
  name = "service"
}

output "trace_id" {
  value = var.tracing ? "${lab_object.service.id}/${uuid()}" : null
}

resource "lab_object" "host" {
  name = "host"
  note = var.team
}

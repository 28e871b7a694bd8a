resource "lab_object" "server" {
  name = "server"
  tags = { team = var.team }

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "lab_object" "alarm" {
  name = "alarm"
  note = "page ${lab_object.server.tags["team"]}"
}

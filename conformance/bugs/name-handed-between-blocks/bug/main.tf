resource "lab_object" "plain" {
  count = var.managed ? 0 : 1
  name  = "cache"
  note  = "plain"
}

resource "lab_object" "client" {
  count     = var.managed ? 0 : 1
  parent_id = lab_object.plain[0].id
}

resource "lab_object" "managed" {
  count = var.managed ? 1 : 0
  name  = "cache"
  note  = "managed"
}

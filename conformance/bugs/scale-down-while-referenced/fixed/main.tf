resource "lab_object" "node" {
  count = var.nodes
  note  = "node ${count.index}"

  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "router" {
  name    = "router"
  peer_id = lab_object.node[var.nodes - 1].id
}

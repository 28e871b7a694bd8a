resource "lab_object" "node" {
  count = var.nodes
  note  = "node ${count.index}"
}

resource "lab_object" "router" {
  name    = "router"
  peer_id = lab_object.node[var.nodes - 1].id
}

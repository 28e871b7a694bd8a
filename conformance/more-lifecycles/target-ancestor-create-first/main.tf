variable "zone" {
  default = "a"
}

resource "lab_object" "net" {
  zone = var.zone
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_object" "vm" {
  peer_id = lab_object.net.id
}

output "net" {
  value = lab_object.net.id
}

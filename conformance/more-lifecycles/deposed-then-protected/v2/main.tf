variable "zone" {}

resource "lab_object" "net" {
  zone = var.zone
  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
  }
}

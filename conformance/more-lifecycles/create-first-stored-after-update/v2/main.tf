resource "lab_object" "vm" {
  lifecycle {
    create_before_destroy = true
  }
}

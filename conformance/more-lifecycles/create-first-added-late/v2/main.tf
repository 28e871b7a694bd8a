resource "lab_object" "new" {
}

resource "lab_object" "vm" {
  parent_id = lab_object.new.id
  lifecycle {
    create_before_destroy = true
  }
}

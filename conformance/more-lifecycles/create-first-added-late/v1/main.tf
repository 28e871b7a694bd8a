resource "lab_object" "old" {
}

resource "lab_object" "vm" {
  parent_id = lab_object.old.id
}

resource "lab_object" "old" {
}

resource "lab_object" "pool" {
  count = 3
}

resource "lab_object" "keep" {
}

output "old" {
  value = lab_object.old.id
}

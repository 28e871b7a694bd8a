resource "lab_object" "pool" {
  count = 1
}

resource "lab_object" "keep" {
}

output "n" {
  value = length(lab_object.pool)
}

resource "lab_object" "x" {
  for_each = toset(["a"])
}

output "x" {
  value = keys(lab_object.x)
}

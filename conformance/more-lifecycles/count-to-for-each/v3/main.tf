resource "lab_object" "x" {
  count = 2
}

output "x" {
  value = length(lab_object.x)
}

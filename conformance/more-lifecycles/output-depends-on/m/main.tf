resource "lab_object" "x" {
}

output "name" {
  value      = "fixed"
  depends_on = [lab_object.x]
}

resource "lab_object" "x" {
  count = 1
  name  = "x0"
}

resource "lab_object" "x" {
  name = "x"
}

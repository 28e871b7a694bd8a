resource "lab_object" "a" {
  count = 2
}

resource "lab_object" "x" {
  count = 2
  note  = "n"
}

resource "lab_object" "x" {
  for_each = toset(["a"])
  note     = "n"
}

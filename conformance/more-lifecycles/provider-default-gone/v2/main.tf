resource "lab_object" "x" {
}

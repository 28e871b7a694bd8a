resource "lab_object" "user" {
}

resource "lab_object" "was_counted" {
  count = 1
}

resource "lab_object" "was_single" {
}

resource "lab_object" "was_keyed" {
  for_each = toset(["a"])
}

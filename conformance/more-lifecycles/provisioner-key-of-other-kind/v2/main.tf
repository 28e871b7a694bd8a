resource "lab_object" "was_counted" {
  for_each = toset([])
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${each.key}"
    when        = destroy
  }
}

resource "lab_object" "was_single" {
}

resource "lab_object" "was_keyed" {
  for_each = toset(["a"])
}

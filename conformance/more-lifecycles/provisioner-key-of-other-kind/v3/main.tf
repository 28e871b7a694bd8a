resource "lab_object" "was_single" {
  for_each = toset([])
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${each.key}"
    when        = destroy
  }
}

resource "lab_object" "was_keyed" {
  for_each = toset(["a"])
}

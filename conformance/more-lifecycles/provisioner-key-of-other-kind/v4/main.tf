resource "lab_object" "was_keyed" {
  count = 0
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${count.index}"
    when        = destroy
  }
}

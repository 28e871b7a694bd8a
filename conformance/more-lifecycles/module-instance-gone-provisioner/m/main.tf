resource "lab_object" "x" {
  count = 1
  provisioner "local-exec" {
    interpreter = ["lab-shell"]
    command     = "bye ${count.index} ${basename(path.module)} ${self.id}"
    when        = destroy
  }
}

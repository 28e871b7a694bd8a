resource "terraform_data" "stuck" {
  input = { tags = null }
  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input.tags.team}"
  }
}

variable "text" { default = "{}" }

check "scoped" {
  data "local_file" "read" { filename = "main.tf" }
  assert {
    condition     = data.local_file.read.content != "" && var.text == "{}"
    error_message = "Scoped."
  }
}

variable "word" { default = "fine" }
resource "terraform_data" "made" { input = var.word }
check "late" {
  assert {
    condition     = terraform_data.made.output == "fine"
    error_message = "Late."
  }
}

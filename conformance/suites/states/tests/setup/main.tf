variable "word" { default = "setup" }
resource "terraform_data" "b" { input = var.word }
module "inner" { source = "./inner" }
output "b" { value = terraform_data.b.id }
output "paths" { value = "${path.module} ${path.root} ${module.inner.paths}" }

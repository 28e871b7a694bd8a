variable "net" {
}

resource "lab_object" "vm" {
  parent_id = var.net
}

output "id" {
  value = lab_object.vm.id
}

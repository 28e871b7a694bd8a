variable "n" {
  default = 2
}

resource "lab_object" "x" {
  count = var.n
  name  = "x${count.index}"
}

data "lab_object" "x" {
  count = var.n
  name  = lab_object.x[count.index].name
}

output "ids" {
  value = data.lab_object.x[*].id
}

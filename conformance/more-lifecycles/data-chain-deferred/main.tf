variable "note" {
  default = "t"
}

resource "lab_object" "t" {
  name = "t"
  note = var.note
}

data "lab_object" "a" {
  name = lab_object.t.name
}

data "lab_object" "b" {
  name = data.lab_object.a.name
}

data "lab_object" "c" {
  name = data.lab_object.a.note
}

output "b" {
  value = data.lab_object.b.note
}

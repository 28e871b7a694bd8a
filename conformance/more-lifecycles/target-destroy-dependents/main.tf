resource "lab_object" "net" {
}

resource "lab_object" "vm" {
  parent_id = lab_object.net.id
}

resource "lab_object" "disk" {
  parent_id = lab_object.vm.id
}

resource "lab_object" "lone" {
}

output "net" {
  value = lab_object.net.id
}

output "vm" {
  value = lab_object.vm.id
}

output "both" {
  value = [lab_object.vm.id, lab_object.lone.id]
}

output "fixed" {
  value = "x"
}

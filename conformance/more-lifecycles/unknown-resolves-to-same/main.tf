variable "zone" {
  default = "a"
}

resource "lab_object" "x" {
  zone = var.zone
}

resource "lab_object" "y" {
  note = substr(lab_object.x.id, 0, 0)
  tags = { k = length(lab_object.x.id) > 0 ? "v" : "w" }
}

resource "lab_object" "z" {
  zone = length(lab_object.x.id) > 0 ? "v" : "w"
}

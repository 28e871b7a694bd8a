variable "zone" {
  default = "a"
}

resource "lab_object" "src" {
  zone = var.zone
}

resource "lab_object" "x" {
  tags = { for k in split(",", length(lab_object.src.id) > 0 ? "a,b" : "c") : k => var.zone }
  lifecycle {
    ignore_changes = [tags["a"]]
  }
}

output "t" {
  value = lab_object.x.tags
}

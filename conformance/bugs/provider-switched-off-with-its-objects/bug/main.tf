provider "gated" {
  token = var.dns ? "dns-token" : ""
}

resource "lab_object" "site" {
  name = "site"
}

resource "gated_record" "site" {
  count = var.dns ? 1 : 0
  name  = "www"
  note  = lab_object.site.id
}

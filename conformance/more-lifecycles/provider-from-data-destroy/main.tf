resource "lab_object" "key" {
  name = "key"
  note = "t"
}

data "lab_object" "key" {
  name = lab_object.key.name
}

provider "gated" {
  token = coalesce(data.lab_object.key.note, "x")
}

resource "gated_record" "r" {
}

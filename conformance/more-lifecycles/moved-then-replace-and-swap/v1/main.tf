resource "lab_object" "a" {
  zone = "1"
}

resource "lab_object" "user" {
  parent_id = lab_object.a.id
}

resource "lab_object" "p" {
  count = 2
  name  = "p${count.index}"
}

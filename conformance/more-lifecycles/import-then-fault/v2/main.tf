resource "lab_object" "x" {
  note = "n"
}

resource "lab_object" "n" {
}

resource "lab_object" "y" {
}

import {
  to = lab_object.y
  id = lab_object.n.id
}

resource "lab_object" "x" {
  note = "n"
}

resource "lab_object" "y" {
  count = 1
}

import {
  to = lab_object.y[1]
  id = "outside-aaaa"
}

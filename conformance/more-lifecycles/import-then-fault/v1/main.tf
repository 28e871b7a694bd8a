resource "lab_object" "x" {
  note = "n"
}

import {
  to = lab_object.x
  id = "outside-aaaa"
}

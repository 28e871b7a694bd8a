import {
  to = random_integer.old
  id = "3,1,5"
}

resource "random_integer" "old" {
  min = 1
  max = 5
}

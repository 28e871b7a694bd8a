mock_resource "random_pet" {
  defaults = { id = "from-file" }
}
mock_resource "random_integer" {
  defaults = { result = 1 }
}
override_resource {
  target = random_string.text
  values = { result = "overridden-in-file" }
}

variable "needed" {}
run "does_not_read_it" {
  command = plan
}

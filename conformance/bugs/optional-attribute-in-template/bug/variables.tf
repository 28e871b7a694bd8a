variable "routes" {
  type    = map(object({ port = number, prefix = optional(string) }))
  default = { api = { port = 80, prefix = "/api" } }
}

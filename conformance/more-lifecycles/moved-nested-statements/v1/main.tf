module "old" {
  source   = "./m"
  for_each = toset(["p", "q"])
}

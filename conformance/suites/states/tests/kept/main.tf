module "child" {
  source = "./child"
  given  = uuid() == "" ? "text" : null
}

module "child" { source = "../child" }

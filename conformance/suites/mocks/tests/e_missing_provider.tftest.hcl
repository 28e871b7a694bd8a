mock_provider "tls" {}
run "names_no_block" {
  providers = { random = random.absent }
}

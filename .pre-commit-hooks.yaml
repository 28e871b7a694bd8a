- id: tfsim
  name: tfsim
  description: Checks every Terraform module and root stack. What has not changed comes from the cache.
  entry: tfsim check --recursive
  language: node
  files: &terraform '\.(tf|tofu|tfvars)(\.json)?$|(^|/)tfsim\.json$'
  pass_filenames: false

- id: tfsim-changes
  name: tfsim (changes)
  description: Reports only what the commit adds, and rehearses the change.
  entry: tfsim check --since HEAD
  language: node
  files: *terraform
  pass_filenames: false

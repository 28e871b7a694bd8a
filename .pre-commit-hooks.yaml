# `language: node` is a global install from git, under which npm cannot run a build.
- id: tfsim
  name: tfsim
  description: Checks every Terraform module and root stack. What has not changed comes from the cache.
  entry: scripts/tfsim.mjs check --recursive
  language: script
  files: &terraform '\.(tf|tofu|tfvars)(\.json)?$|(^|/)tfsim\.json$'
  pass_filenames: false

- id: tfsim-changes
  name: tfsim (changes)
  description: Reports only what the commit adds, and rehearses the change.
  entry: scripts/tfsim.mjs check --since HEAD
  language: script
  files: *terraform
  pass_filenames: false

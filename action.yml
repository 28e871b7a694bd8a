name: tfsim
description: Finds Terraform lifecycle bugs by simulation. On a pull request, it reports only what the change adds.
branding:
  icon: repeat
  color: purple

inputs:
  directory:
    description: The folder whose modules and root stacks are checked.
    default: "."
  since:
    description: >-
      The git revision to compare with, or `none` to check everything. The default is the base of the pull request or
      of the merge queue, and `none` for any other event.
    default: ""
  args:
    description: More arguments for `tfsim check`, parted by spaces or line ends. No shell reads them.
    default: ""

outputs:
  status:
    description: The exit status of `tfsim check`.
    value: ${{ steps.check.outputs.status }}
  markdown:
    description: The path of the report, as for a comment on the pull request.
    value: ${{ steps.check.outputs.markdown }}

runs:
  using: composite
  steps:
    - name: Check
      id: check
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_ARGS: ${{ inputs.args }}

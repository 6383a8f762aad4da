# The GitHub Action; docs/hook-and-ci.md shows its use. Inputs reach the shell only as variables.
name: cufix
description: Find CUDA calls and kernel launches whose errors nobody reads, and wrap them.
branding:
  icon: check-circle
  color: green

inputs:
  command:
    description: "`check` reports; `fix` also changes the files."
    default: check
  paths:
    description: Files and folders, one a line.
    default: .
  since:
    description: Only lines changed since the merge base with this ref. Needs `fetch-depth` 0.
    default: ""
  baseline:
    description: A file from `cufix check --write-baseline`, in place of the one that the settings name.
    default: ""
  select:
    description: Only these rules, with commas.
    default: ""
  ignore:
    description: All but these rules, with commas.
    default: ""
  output-format:
    description: "`github` for annotations, or `text`, `concise`, `markdown`, `json`, `sarif` or `gitlab`."
    default: github
  output-file:
    description: Where to write the report, in place of the log.
    default: ""
  summary:
    description: "`false` writes no page to the job summary."
    default: "true"
  fail-on-findings:
    description: "`false` lets the step pass when findings are left. An error still fails it."
    default: "true"

runs:
  using: composite
  steps:
    - name: Build cufix
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/tool/scripts/build.sh" "$RUNNER_TEMP/cufix"
        echo "$RUNNER_TEMP/cufix" >>"$GITHUB_PATH"
    - name: Run cufix
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        BASELINE: ${{ inputs.baseline }}
        SELECT: ${{ inputs.select }}
        IGNORE: ${{ inputs.ignore }}
        SUMMARY: ${{ inputs.summary }}
        OUTPUT_FORMAT: ${{ inputs.output-format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
        FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
      run: '"$GITHUB_ACTION_PATH/tool/scripts/action.sh"'

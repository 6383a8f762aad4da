# .github/workflows/cufix.yml: fails a pull request that adds an unchecked call or launch.
name: cufix
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # `since` needs the merge base
      - uses: OWNER/cufix@v0.1.0
        with:
          since: origin/${{ github.base_ref }} # leave out to check every line

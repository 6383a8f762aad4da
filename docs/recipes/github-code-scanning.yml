# .github/workflows/cufix-scan.yml: lists the findings of main under Security, Code scanning.
# It keeps 5,000 results of an upload, and rejects one with more than 25,000.
name: cufix scan
on:
  push:
    branches: [main]
permissions:
  actions: read
  contents: read
  security-events: write
jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/cufix@v0.1.0
        with:
          output-format: sarif
          output-file: cufix.sarif
          fail-on-findings: false
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cufix.sarif

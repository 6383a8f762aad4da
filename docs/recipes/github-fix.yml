# .github/workflows/cufix-fix.yml: pushes the fixes to the branch of a pull request.
name: cufix fix
on: pull_request
permissions:
  contents: write
jobs:
  fix:
    # The token cannot push to a fork.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.head_ref }}
          fetch-depth: 0
      - uses: OWNER/cufix@v0.1.0
        with:
          command: fix
          since: origin/${{ github.base_ref }}
          fail-on-findings: false
      - name: Push the fixes
        run: |
          git add --all # a first fix also writes cufix.h
          git diff --cached --quiet && exit
          git -c user.name=cufix -c user.email=cufix@example.invalid commit -m "Check CUDA errors"
          git push
      - name: Fail on what is left to do by hand
        run: cufix check --since "origin/$GITHUB_BASE_REF"

# .pre-commit-config.yaml: pre-commit installs the wheel of a release, and compiles nothing.
repos:
  - repo: local
    hooks:
      - id: cufix
        name: cufix
        entry: cufix fix # or: cufix check
        language: python
        additional_dependencies:
          - https://github.com/OWNER/cufix/releases/download/v0.1.0/cufix-0.1.0-py3-none-manylinux_2_36_x86_64.whl
        files: '(?i)\.(cuh?|hip|hu|[ch]|cc|hh|[chit]pp|[chi]xx|[ch]\+\+|inl|tcc|ino|mm|c(c|pp|xx|\+\+)m)$'
        require_serial: true

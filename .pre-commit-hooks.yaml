# The hooks that cufix offers to pre-commit; docs/hook-and-ci.md shows their use.
# These two compile cufix on first use.
- &fix
  id: cufix
  name: cufix
  description: Wrap CUDA calls and kernel launches whose errors nobody reads.
  entry: cufix fix
  language: python
  # By suffix, since pre-commit has no file type for HIP.
  files: &sources '(?i)\.(cuh?|hip|hu|[ch]|cc|hh|[chit]pp|[chi]xx|[ch]\+\+|inl|tcc|ino|mm|c(c|pp|xx|\+\+)m)$'
  require_serial: true # cufix runs its own workers, and writes one header for all files

- &check
  id: cufix-check
  name: cufix check
  description: Report CUDA calls and kernel launches whose errors nobody reads.
  entry: cufix check
  language: python
  files: *sources
  require_serial: true

# These two run the cufix on PATH, from the wheel or any other installation.
- <<: *fix
  id: cufix-system
  language: system

- <<: *check
  id: cufix-check-system
  language: system

# The hooks that cufix offers to pre-commit; docs/hook-and-ci.md shows their use.
- id: cufix
  name: cufix
  description: Wrap CUDA calls and kernel launches whose errors nobody reads.
  entry: cufix fix
  language: python
  types_or: [c, c++, cuda]
  require_serial: true # cufix runs its own workers, and writes one header for all files

- id: cufix-check
  name: cufix check
  description: Report CUDA calls and kernel launches whose errors nobody reads.
  entry: cufix check
  language: python
  types_or: [c, c++, cuda]
  require_serial: true

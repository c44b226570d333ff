"""Python in; machine code, or the reasons why not, out. docs/reference/compiler.md has the method.

A function goes from source (`source`) to typed IR (`translate`, `ir`) to LLVM and cached object code (`machine`).
`program` takes it through those stages. This package imports only `core`.
"""

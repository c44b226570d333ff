"""Benchmarks for pytest-benchmark. docs/internals/performance.md has the commands, the method and the targets."""

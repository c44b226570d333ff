"""Benchmarks for pytest-benchmark. docs/performance.md has the commands, the method and the targets."""

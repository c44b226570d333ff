"""`pytest benchmarks` measures rulebots against its targets and prints one table."""

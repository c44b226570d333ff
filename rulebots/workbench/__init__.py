"""See why, edit live, rewind and check. `bench.Workbench` is what a window drives; nothing here needs one."""

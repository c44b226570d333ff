"""Tables, handles, commands, snapshots, spatial search and the batch runner.

It imports `compiler` and `core`, and knows nothing of fighting.
"""

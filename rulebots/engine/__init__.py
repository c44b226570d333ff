"""Tables, handles, commands, snapshots, spatial search and the batch runner."""

"""What keys and the mouse do. It imports the window's `controls` and `widgets`, and needs no window."""

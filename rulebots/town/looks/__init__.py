"""How a town is seen and played: its map, the tools that build it, and the cards that explain it.

It imports `frame` and the rest of `town`, and no window.
"""

"""How a town is seen and played: its map, the tools that build it, and the cards that explain it."""

"""How an open world is seen: its biomes, the regions next door, the camera over seams, and the map."""

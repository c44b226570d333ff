"""How an open world is seen: its biomes, the regions next door, the camera over seams, and the map.

It imports `frame` and the rest of `regions`, and no drawing library.
"""

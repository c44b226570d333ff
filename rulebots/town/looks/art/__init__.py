"""The pictures of buildings, painted with Pillow when they are first drawn."""

"""A world of many regions."""

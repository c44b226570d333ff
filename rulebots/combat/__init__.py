"""Character, and the systems that make it."""

"""World: an arena, its factory and kinds, its tick and its outcome.

It imports `systems` and what lies below that, and reads no file.
"""

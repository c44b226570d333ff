"""Scenes, saves, maps and tables: `scene` builds a world from a scene, and `save` writes and resumes one.

It imports `world` and what lies below that, and finds systems only through `systems`.
"""

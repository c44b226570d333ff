"""Editing a scene: its field, its teams and its kinds' minds, with undo, a comparison and saving. It has no window.

It imports `workbench`, `lab` and what lies below them, and no system.
"""

"""The pictures of buildings, painted with Pillow when they are first drawn.

It imports Pillow and the town's tables, and no window.
"""

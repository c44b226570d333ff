"""Turns frames and widgets into pixels, with OpenGL.

It imports `frame` and the window's `widgets`, and knows nothing of a world, a battle or the controls.
"""

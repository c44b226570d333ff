"""The cards around the arena. Each is a function from the controls to widgets, and needs no window.

It imports the window's `controls`, `widgets` and `input`, and never `drawing`.
"""

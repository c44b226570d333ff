"""The looks that every world has: its ground and places, shots, effects, sight and the selected fighter.

It imports `frame` and `combat`.
"""

"""Fighters who move as one: a front that marches, and a place behind it for each.

It imports the rest of `combat` but `character`, and what lies below that.
"""

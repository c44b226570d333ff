"""Typed state: the dataclasses that `me.state` and `me.team_state` give, kept as words in a table.

A rule works on a real object, which is read from the words when asked for, and written back when the rule's method
returns. The same source does this in Python and compiled. This package may import the engine's tables, not its handles.
"""

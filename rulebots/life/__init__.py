"""Races that eat, drink, breed, age and fall to epidemics.

It imports `files`, `world` and what lies below them, and no other system.
"""

from rulebots.life.creature import Creature

__all__ = ["Creature"]

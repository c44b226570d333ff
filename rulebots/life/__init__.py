"""Races that eat, drink, breed, age and fall to epidemics.

Rules hold a `creature`. `needs` carries out what they ask, `generations` sees to births and old age, and `epidemics`
cuts back whoever has grown too many.
"""

from rulebots.life.creature import Creature

__all__ = ["Creature"]

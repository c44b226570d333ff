"""Recipe tables for tests."""

from rulebots.crafting import read_recipes
from rulebots.crafting.schema import book_from

STONE_AGE = read_recipes("stone_age")


def book_of(sources, *recipes):
    """From recipes such as "B=2A+C". Every item is a letter, and stacks."""
    letters = sorted({letter for text in (sources, *recipes) for letter in text if letter.isalpha()})
    rows = [
        {"makes": text[0], "needs": [{"item": part[-1], "n": int(part[:-1] or 1)} for part in text[2:].split("+")]}
        for text in recipes
    ]
    return book_from({"sources": list(sources), "items": {name: {"stacks": True} for name in letters}, "recipes": rows})


CHAIN = book_of("A", "B=2A", "E=B", "F=E", "G=2F", "H=2G")


def recipe(name):
    return STONE_AGE.makers[name][0]

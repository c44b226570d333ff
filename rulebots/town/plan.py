"""A town drawn in letters."""

import textwrap
from collections.abc import Iterator

from rulebots.core.errors import InputError
from rulebots.town.catalogue import DESIGNS, ROAD, ROAD_LETTER, a

_KINDS = {design.letter: kind for kind, design in DESIGNS.items()} | {ROAD_LETTER: ROAD}


def lines_of(plan: str) -> list[str]:
    """The spaces around the picture are not part of it."""
    return textwrap.dedent("\n".join(line.rstrip() for line in plan.splitlines())).strip("\n").splitlines()


def read_plan(lines: list[str]) -> Iterator[tuple[str, int, int, str]]:
    """Each building's kind, the row and column of its bottom left from the plan's own, and its place for a message.

    A building's letter fills all its tiles.
    """
    taken: set[tuple[int, int]] = set()
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            if letter in ". " or (row, column) in taken:
                continue
            place = f"row {row + 1}, column {column + 1}"
            if letter not in _KINDS:
                legend = ", ".join(f"{each} {kind}" for each, kind in _KINDS.items())
                raise InputError(f"{place}: unknown letter {letter!r}. Use a dot for open ground, or: {legend}")
            kind = _KINDS[letter]
            size = 1 if kind == ROAD else DESIGNS[kind].size
            if size > 1:
                tiles = {(row + down, column + across) for down in range(size) for across in range(size)}
                if (
                    tiles & taken
                    or [each[column : column + size] for each in lines[row : row + size]] != [letter * size] * size
                ):
                    raise InputError(f"{place}: it takes {size} by {size} of {letter!r} to make {a(kind)}")
                taken |= tiles
            yield kind, len(lines) - row - size, column, place

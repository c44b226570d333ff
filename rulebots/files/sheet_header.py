"""Finding a table's header row, and which of our columns each of its titles means."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulebots.core.errors import InputError, closest
from rulebots.files.problems import shown
from rulebots.files.sheet_file import Cell, Grid, Spread

LISTS = ("needs", "tags")
"""Columns that list things, and so may be spread over several, such as "Need 1" and "Need 2"."""
_REMARKS = frozenset(("note", "comment", "remark", "description", "todo"))


@dataclass(frozen=True)
class Header:
    number: int
    """Of its last row, as the spreadsheet shows it."""
    titles: list[str]
    columns: list[str | None]
    """What each title means."""


def words_of(cell: Cell) -> list[str]:
    """In lower case and the singular, without anything in brackets."""
    text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", cell.casefold()) if isinstance(cell, str) else ""
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", text)]


def is_remarks(title: str) -> bool:
    return not _REMARKS.isdisjoint(words_of(title))


def names_all(cells: list[Cell], required: Sequence[str]) -> bool:
    return set(required) <= {str(cell).casefold() for cell in cells}


def find_header(grids: Iterable[Grid], required: Sequence[str], known: Sequence[str]) -> tuple[Grid, Header]:
    """The first row with a title for every required column. Exact titles are better than longer ones."""
    exact, loose = [], []
    for grid in grids:
        if (top := next((n for n, cells in enumerate(grid) if names_all(cells, required)), None)) is not None:
            exact.append((grid, top))
        elif not exact:
            rows = (n for n, cells in enumerate(grid) if set(required) <= set(_columns(_titles(cells), known)))
            if (top := next(rows, None)) is not None:
                loose.append((grid, top))
    if len(found := exact or loose) != 1:
        cause = "several sheets have a header row" if found else "there is no header row"
        names = " and ".join(filter(None, [", ".join(required[:-1]), required[-1]]))
        raise InputError(f"{cause} with the columns {names}. Exactly one must")
    return found[0][0], header_at(*found[0], known)


def header_at(grid: Grid, top: int, known: Sequence[str]) -> Header:
    titles, below = _titles(grid[top]), _titles(grid[top + 1]) if top + 1 < len(grid) else []
    if _is_second_row(titles, below, known):
        titles, top = [lower or upper for upper, lower in zip(titles, below, strict=True)], top + 1
    columns = _columns(titles, known)
    for title, column in zip(titles, columns, strict=True):
        if column and column not in LISTS and columns.count(column) > 1:
            rivals = " and ".join(shown(title) for title, other in zip(titles, columns, strict=True) if other == column)
            raise InputError(f"row {top + 1}: there are two columns for {column}: {rivals}. Rename one")
        if not column and (meant := closest(title, set(known) - set(columns), cutoff=0.75)):
            raise InputError(f'row {top + 1}: no column is named {shown(title)}. Did you mean "{meant}"?')
    return Header(top + 1, titles, columns)


def _titles(cells: list[Cell]) -> list[str]:
    titles = [cell if isinstance(cell, str) else f"{cell:g}" for cell in cells]
    return ["" if isinstance(title, Spread) and title.casefold() not in LISTS else title for title in titles]


def _is_second_row(titles: list[str], below: list[str], known: Sequence[str]) -> bool:
    """As "water" and "food" are, side by side under "Needs"."""
    new = [lower for upper, lower in zip(titles, below, strict=False) if lower and lower != upper]
    return len(titles) == len(below) and len(new) > 1 and all(title.casefold() in known for title in new)


def _columns(titles: list[str], known: Sequence[str]) -> list[str | None]:
    """A title may add a unit or other words to a column's name, unless a plainer title has that column."""
    by_word = {name.removesuffix("s"): name for name in known}
    exact = {title.casefold() for title in titles}.intersection(known)
    words = [[] if is_remarks(title) else words_of(title) for title in titles]
    plain = exact | {by_word[own[0]] for own in words if len(own) == 1 and own[0] in by_word}
    columns: list[str | None] = []
    for title, own in zip(titles, words, strict=True):
        named = [by_word[word] for word in own if word in by_word]
        if title.casefold() in known or (len(own) == 1 and named and (named[0] in LISTS or named[0] not in exact)):
            columns.append(named[0])
        else:
            free = {name for name in named if name not in plain}
            columns.append(free.pop() if len(free) == 1 else None)
    return columns

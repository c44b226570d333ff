"""The table of levels: what it may say, and reading it. A spreadsheet is turned into what its TOML would hold."""

import os
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidationError

from rulebots.core.errors import suggest
from rulebots.engine.columns import Array
from rulebots.files.problems import Problem, at, explain, shown
from rulebots.files.schema import Name, Section
from rulebots.files.sheets import Row, Sheet, counted, read_table
from rulebots.town.columns import FOODS, LARGEST, MAX_LEVELS, NEEDS, WARES

MOST = dict.fromkeys(NEEDS[:-1], 2) | dict.fromkeys(WARES, 1) | {"food": len(FOODS)}
"""How much of each need a town can supply."""
_NUMBERS = ("level", "size", "capacity", "tax", "rise", "fall")
_REQUIRED = ("level", "name", "capacity")
_COLUMNS = _REQUIRED, ("size", "tax", "rise", "fall", "needs", *MOST)
_ANYWHERE = -1_000_000
Desirability = Annotated[int, Field(ge=-1000, le=1000)]


class Level(Section):
    level: int
    name: Name
    size: int = Field(default=1, ge=1, le=LARGEST)
    capacity: int = Field(ge=1, le=100_000)
    tax: int = Field(default=0, ge=0, le=100_000)
    """From each person, each month."""
    rise: Desirability | None = None
    """The desirability that it takes to reach this level."""
    fall: Desirability | None = None
    """Below this, it is lost."""
    needs: dict[str, int] = Field(default={})


class _Table(Section):
    levels: list[Level] = Field(max_length=MAX_LEVELS)


def levels_from(document: object) -> list[Level]:
    """From what its TOML holds, in order. A mistake raises a `Problem` with its place."""
    try:
        listed = _Table.model_validate(document).levels
    except ValidationError as error:
        raise explain(error, _Table) from None
    if not listed:
        raise Problem("is empty. There must be at least one level", "levels")
    levels: list[Level] = []
    for index, level in sorted(enumerate(listed), key=lambda pair: pair[1].level):
        with at("levels", index):
            _check(level, levels)
        levels.append(level)
    return levels


def _check(level: Level, below: list[Level]) -> None:
    if below and level.level == len(below):
        raise Problem(f"there are two of level {level.level}", "level")
    if level.level != len(below) + 1:
        raise Problem(f"is {shown(level.level)}, but level {len(below) + 1} must come first. Leave no gap", "level")
    if any(level.name == other.name for other in below):
        raise Problem(f"another level is named {shown(level.name)}", "name")
    for need, amount in level.needs.items():
        if need not in MOST:
            hint = "Set it with rise and fall." if need == "desirability" else suggest(need, MOST)
            raise Problem(f"no need named {shown(need)}. {hint}", "needs")
        if not 0 <= amount <= MOST[need]:
            raise Problem(f"{need} must be from 0 to {MOST[need]}, not {shown(amount)}", "needs")
    if not below and (level.size > 1 or any(level.needs.values()) or (level.rise, level.fall) != (None, None)):
        raise Problem("the first level is where any house starts, so it has size 1 and needs nothing", "level")
    if below and level.size < below[-1].size:
        raise Problem(f"is {level.size}, which is less than the {below[-1].size} of the level below", "size")
    if level.fall is not None and (level.rise is None or level.fall >= level.rise):
        rise = "no rise is given" if level.rise is None else f"rise is {level.rise}"
        raise Problem(f"is {level.fall} and {rise}, so a house would flicker. Keep fall below rise", "fall")


def as_cells(levels: list[Level]) -> Array:
    """As `Buildings.levels` holds them."""
    rows = []
    for level in levels:
        limits = [_ANYWHERE if limit is None else limit for limit in (level.rise, level.fall)]
        needs = [level.needs.get(need, 0) for need in NEEDS[:-1]]
        rows.append([*needs, *limits, level.size, level.capacity, level.tax])
    return np.array(rows, np.int64).ravel()


def read_levels(path_or_name: str | os.PathLike[str]) -> list[Level]:
    """The levels in a TOML, CSV or xlsx file, or the shipped table of that name. Bad input raises `InputError`."""
    return levels_from(read_document(os.fspath(path_or_name), Path()))


def read_document(given: str, folder: Path) -> dict[str, Any]:
    return read_table(given, folder, "level", levels_from, _from_sheet, _COLUMNS)


def _from_sheet(sheet: Sheet) -> dict[str, Any]:
    rows = []
    for row in sheet.rows:
        first, *others = row.cells
        if not others and first in _REQUIRED and any(map(str.isalpha, row.text(first))):
            sheet.leave_out(row, "a heading or a note")
        else:
            rows.append(row)
    document = {"levels": list(map(_entry, rows))}
    try:
        levels_from(document)
    except Problem as problem:
        if len(problem.place) < 3:
            raise
        raise rows[int(problem.place[1])].problem(str(problem.place[2]), problem.cause) from None
    return document


def _entry(row: Row) -> dict[str, Any]:
    """Needs are listed in one cell, as in "2 water, pottery", or each has a column."""
    if empty := [column for column in _REQUIRED if column not in row.cells]:
        raise row.problem(empty[0], "is empty. Every level has one")
    needs: dict[str, Any] = {}
    for need in MOST.keys() & row.cells.keys():
        needs[need] = row.amount(need) if any(map(str.isdigit, row.text(need))) else int(row.flag(need))
    for amount, name in map(counted, row.parts("needs")):
        if name.casefold() in needs:
            raise row.problem("needs", f"{shown(name)} is given twice")
        needs[name.casefold()] = amount
    numbers = {column: number for column in _NUMBERS if (number := row.amount(column)) is not None}
    return {"name": row.text("name"), **numbers, "needs": needs}

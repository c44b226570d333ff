"""Reading a recipe table. A spreadsheet is turned into what its TOML would hold, so both are checked alike."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rulebots.crafting.book import RAW, RecipeBook
from rulebots.crafting.schema import MAX_ITEMS, book_from
from rulebots.files.problems import Place, Problem, shown
from rulebots.files.sheets import Row, counted, read_rows, read_table

_TRAITS = ("material", "units", "stacks", "tags", "value")
_NEED = re.compile(r"(?:(item|tag|material) ?: ?)?(.+)", re.I)


def read_recipes(path_or_name: str | os.PathLike[str]) -> RecipeBook:
    """The book in a TOML, CSV or xlsx file, or the shipped one of that name. Bad input raises `InputError`."""
    return book_from(read_document(os.fspath(path_or_name), Path()))


def read_document(given: str, folder: Path) -> dict[str, Any]:
    """A table's contents, checked, in a form that JSON can hold."""
    return read_table(given, folder, "recipe", book_from, _from_sheet)


class _Spellings:
    """Gives a name in the letter case that it first had."""

    def __init__(self, names: Iterable[str]) -> None:
        self.first: dict[str, str] = {}
        for name in names:
            self(name)

    def __call__(self, name: str) -> str:
        return self.first.setdefault(name.casefold(), name)


def _from_sheet(path: Path) -> dict[str, Any]:
    rows = read_rows(path, ("item", "needs"), (*_TRAITS, "found", "tool"))
    document: dict[str, Any] = {"sources": [], "items": {}, "recipes": []}
    origins: dict[Place, Row] = {}
    items, words = _Spellings(row.text("item") for row in rows), _Spellings([RAW])
    for row in rows:
        if not (name := items(row.text("item"))):
            raise row.problem("item", "is empty. Every row names its item")
        is_recipe = "needs" in row.cells or "tool" in row.cells
        if name not in document["items"]:
            origins["items", name], document["items"][name] = row, _traits(row, words)
            document["sources"] += [name] * _found(row)
        elif not is_recipe or row.cells.keys() & {*_TRAITS, "found"}:
            cause = f"{shown(name)} is a duplicate of row {origins['items', name].number}"
            raise row.problem("item", f"{cause}. A row for another recipe has only item, tool and needs")
        if is_recipe:
            origins["recipes", len(document["recipes"])] = row
            tool = {"tool": words(row.text("tool"))} if "tool" in row.cells else {}
            needs = [_need(text, items, words) for text in row.parts("needs")]
            document["recipes"].append({"makes": name, "needs": needs, **tool})
    try:
        book_from(document)
    except Problem as problem:
        if not (origin := origins.get(problem.place[:2])):
            raise
        column = str(problem.place[2]) if len(problem.place) > 2 else "item"
        raise origin.problem(column, f"{'an amount ' * (problem.place[-1] == 'n')}{problem.cause}") from None
    return document


def _traits(row: Row, words: _Spellings) -> dict[str, Any]:
    numbers = {column: amount for column in ("units", "value") if (amount := row.amount(column)) is not None}
    tags = list(map(words, row.parts("tags")))
    return {"material": words(row.text("material")), "stacks": row.flag("stacks"), "tags": tags, **numbers}


def _found(row: Row) -> int:
    """Yes, no, or how many times as common as a plain yes."""
    if not re.match(r"[-\d]", row.text("found")):
        return row.flag("found")
    if not isinstance(times := row.amount("found"), int) or not 0 <= times <= MAX_ITEMS:
        raise row.problem("found", f"must be yes, no or a whole number up to {MAX_ITEMS:,}, not {row.text('found')}")
    return times


def _need(text: str, items: _Spellings, words: _Spellings) -> dict[str, Any]:
    """From "3 fibers", "tag:rope" or "4 material:leather"."""
    n, rest = counted(text)
    match = _NEED.fullmatch(rest)
    assert match
    by = (match[1] or "item").lower()
    return {by: (items if by == "item" else words)(match[2]), "n": n}

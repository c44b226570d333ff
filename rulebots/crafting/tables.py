"""Reading a recipe table. A spreadsheet is turned into what its TOML would hold, so both are checked alike."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from rulebots.crafting.book import RAW, RecipeBook
from rulebots.crafting.schema import MAX_ITEMS, book_from
from rulebots.files.problems import Place, Problem, shown
from rulebots.files.sheets import Row, Sheet, counted, read_table

_TRAITS = ("material", "units", "stacks", "tags", "value")
_COLUMNS = ("item", "needs"), (*_TRAITS, "found", "tool")
_NEED = re.compile(r"(?:(item|tag|material) ?: ?)?(.+)", re.I)


def read_recipes(path_or_name: str | os.PathLike[str]) -> RecipeBook:
    """The book in a TOML, CSV or xlsx file, or the shipped one of that name. Bad input raises `InputError`."""
    return book_from(read_document(os.fspath(path_or_name), Path()))


def read_document(given: str, folder: Path) -> dict[str, Any]:
    """A table's contents, checked, in a form that JSON can hold."""
    return read_table(given, folder, "recipe", book_from, _from_sheet, _COLUMNS)


class _Spellings:
    """Gives a name as it was first written."""

    def __init__(self, names: Iterable[str]) -> None:
        self.first: dict[str, str] = {}
        for name in names:
            self(name)

    def __call__(self, name: str) -> str:
        return self.first.setdefault(_folded(name), name)


def _folded(name: str) -> str:
    """Without the differences that keyboards and autocorrection make."""
    plain = unicodedata.normalize("NFKC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return plain.casefold().removesuffix(".")


def _from_sheet(sheet: Sheet) -> dict[str, Any]:
    rows = list(_without_headings(sheet))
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
        elif not is_recipe or not _repeats(row, origins["items", name]):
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


def _without_headings(sheet: Sheet) -> Iterator[Row]:
    """A name that is alone in its row, and is used nowhere, is a heading or a note if it looks like one."""
    uses = Counter(_folded(row.text("item")) for row in sheet.rows)
    uses.update(_folded(_need_of(text)[2]) for row in sheet.rows for text in row.parts("needs"))
    lone = {row.number for row in sheet.rows if [*row.cells] == ["item"] and uses[_folded(row.text("item"))] == 1}
    styles = {_style(row.text("item")) for row in sheet.rows if row.number not in lone}
    has_sections = len(lone) > 1 and sheet.rows[0].number in lone
    heads = {row.number for row, below in pairwise(sheet.rows) if has_sections and below.number not in lone}
    for row in sheet.rows:
        if row.number not in lone:
            yield row
        elif styles and (row.number in heads or _style(row.text("item")) not in styles):
            sheet.leave_out(row, 'a heading or a note. If it is an item, write "no" under found')
        else:
            sheet.notes.append(f"row {row.number}, {shown(row.text('item'))}, is read as an item that nothing uses")
            yield row


def _style(name: str) -> tuple[bool, ...]:
    return name.isupper(), name[:1].isupper(), name[:1].isalnum(), name.endswith((":", "."))


def _repeats(row: Row, first: Row) -> bool:
    """Whether it says nothing new of its item. Cells that are merged or copied down say the same again."""
    return all(row.cells[column] == first.cells.get(column) for column in row.cells.keys() & {*_TRAITS, "found"})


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
    n, by, name = _need_of(text)
    return {by: (items if by == "item" else words)(name), "n": n}


def _need_of(text: str) -> tuple[int | str, str, str]:
    """From "3 fibers", "tag:rope" or "4 material:leather"."""
    n, rest = counted(text)
    match = _NEED.fullmatch(rest)
    assert match
    return n, (match[1] or "item").lower(), match[2]

"""Tables as people save them from a spreadsheet. What might be data is not left out, or guessed at, without a word."""

import functools
import logging
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError, suggest
from rulebots.files.problems import in_file, shown
from rulebots.files.sheet_file import Cell, Spread, read_grids
from rulebots.files.sheet_header import LISTS, Header, find_header, header_at, is_remarks, names_all, words_of
from rulebots.files.shipped import shipped_files
from rulebots.files.text import read_toml

# What people type, and what spreadsheets write for TRUE and FALSE in their languages.
_YES_AND_NO = """
    1/0 y/n yes/no x/ ✓/✗ ✔/✘ ☑/☐ ✅/❌ ja/nein ja/nee oui/non si/no sí/no sì/no sim/não
    true/false wahr/falsch vrai/faux vero/falso verdadero/falso verdadeiro/falso waar/onwaar sant/falskt sand/falsk
    sann/usann tosi/epätosi prawda/fałsz pravda/nepravda igaz/hamis doğru/yanliş истина/ложь
"""
_YES, _NO = zip(*(pair.split("/") for pair in _YES_AND_NO.split()), strict=True)
_NOTHING = re.compile(r"[-\N{EN DASH}\N{EM DASH}]*|n/a", re.I)
_FAULT = re.compile(r"#[A-Z][A-Z/0]*[!?]|#N/?[AV]|Err:\d{3}|=[A-Z$(].*")
_TOTALS = re.compile(
    r"(grand |sub ?)?(total[ei]?|totaux|totaal|sum|summ?[ae]|somm[ae]|gesamt(summe)?|average)|.* total"
)
_PLAIN_FIGURES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH FULL STOP}", "---.")
_MOST_TOLD = 10


@dataclass(frozen=True)
class Row:
    """A column that the table lacks reads as empty."""

    number: int
    """As the spreadsheet shows it."""
    cells: dict[str, Cell]

    def problem(self, column: str, cause: str) -> InputError:
        return InputError(f"row {self.number}, {column}: {cause}")

    def text(self, column: str) -> str:
        return _text(self.cells.get(column, ""))

    def flag(self, column: str) -> bool:
        text = re.sub(r"(?<=\d)[.,]0{1,2}$|\ufe0f", "", self.text(column).casefold())
        if text not in _YES + _NO:
            raise self.problem(column, f"must be yes or no, not {shown(self.text(column))}")
        return text in _YES

    def parts(self, column: str) -> list[str]:
        """What a cell lists."""
        parts = re.split(r"[;\n]|(?<!\d),|,(?!\d)| \+ ", self.text(column))
        return [part.strip() for part in parts if part.strip()]

    def amount(self, column: str) -> float | None:
        """An int if it is whole. The decimal mark may be a point or a comma."""
        cell = self.cells.get(column, "")
        if isinstance(cell, str):
            if not (cell := cell.translate(_PLAIN_FIGURES)):
                return None
            cell = re.sub(r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2", cell)  # as accounts show a negative
            if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell):
                cause = f"{cell} could be thousands or a fraction. Write {re.sub('[.,]', '', cell)} or {cell}0"
                raise self.problem(column, cause)
            if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", cell):
                raise self.problem(column, f"must be a number, not {shown(cell)}")
            cell = float(cell.replace(",", "."))
        return int(cell) if cell % 1 == 0 else cell


def counted(text: str) -> tuple[int | str, str]:
    """From "3 fibers", "3x fibers" or "fibers". An amount that is not whole stays text, to be refused."""
    match = re.fullmatch(r"(?:([-+]?\d[\d.]*)(?: ?[x*\N{MULTIPLICATION SIGN}])? )?(.+)", text, re.I)
    assert match
    amount, name = match.groups()
    return int(amount) if re.fullmatch(r"[-+]?\d{1,18}", amount or "") else amount or 1, name


class Sheet:
    """The rows under a header that names every required column."""

    def __init__(self, path: Path, required: Sequence[str], optional: Sequence[str]) -> None:
        self.rows: list[Row] = []
        self.notes: list[str] = []
        """What was left out or guessed at."""
        self._known = [*required, *optional]
        grid, header = find_header(read_grids(path), required, self._known)
        body: list[tuple[int, list[Cell]]] = []
        for number, cells in enumerate(grid[header.number :], header.number + 1):
            if names_all(cells, required):  # a long table may repeat its header, and a second has its own
                self._read(header, body)
                header, body = header_at(grid, number - 1, self._known), []
            elif number > header.number and list(map(_text, cells)) != header.titles:
                body.append((number, cells))
        self._read(header, body)
        if not self.rows:
            raise InputError(f"has no rows under the header in row {header.number}")

    def leave_out(self, row: Row, why: str) -> None:
        self.notes.append(f"row {row.number}, {shown(row.text(next(iter(row.cells))))}, is left out as {why}")

    def _read(self, header: Header, body: list[tuple[int, list[Cell]]]) -> None:
        unread: dict[int, str] = {}
        for number, cells in body:
            if any(cell != "" for cell in cells[len(header.titles) :]):
                raise InputError(
                    f"row {number} has more cells than the header. Quote any cell that holds the separator, "
                    "or give the last column a title"
                )
            filled = {place: cell for place, cell in enumerate(cells) if _has_content(cell)}
            if all(re.fullmatch(r"[-=_*~`:+ ]+", str(cell)) for cell in filled.values()):  # empty, or a drawn line
                continue
            row = Row(number, {})
            for place, cell in filled.items():
                if (column := header.columns[place]) is None:
                    unread.setdefault(place, f"{shown(_text(cell))} in row {number}")
                else:
                    row.cells[column] = f"{row.text(column)}\n{_text(cell)}" if column in row.cells else cell
            if self._is_total(row, list(filled.values())):
                self.notes.append(f"row {number} is left out as a total")
            elif row.cells:
                _check_worked_out(row)
                self.rows.append(row)
        for place, (title, column) in enumerate(zip(header.titles, header.columns, strict=True)):
            if column and not re.fullmatch(rf"{column.removesuffix('s')}s?[ \d?:]*", title.casefold()):
                self.notes.append(f"the column {shown(title)} is read as {column}")
            elif place in unread and not title:
                self.notes.append(f"column {place + 1} has no title and is left out, with {unread[place]}")
            elif place in unread and not is_remarks(title):
                self.notes.append(f"the column {shown(title)} is left out. Those read are {', '.join(self._known)}")

    def _is_total(self, row: Row, cells: list[Cell]) -> bool:
        """A label such as "Total" or "Total tax", and otherwise only figures."""
        figure = r"[-+\d.,]+|=.*"
        label = next((cell for cell in cells if not re.fullmatch(figure, _text(cell))), "")
        words = [word for word in words_of(label) if word not in self._known and f"{word}s" not in self._known]
        return bool(_TOTALS.fullmatch(" ".join(words))) and all(
            cell == label or re.fullmatch(figure if column in LISTS else r".*\d.*", _text(cell))
            for column, cell in row.cells.items()
        )


def read_table(
    given: str,
    folder: Path,
    of: str,
    check: Callable[[Any], object],
    from_sheet: Callable[[Sheet], dict[str, Any]],
    columns: tuple[Sequence[str], Sequence[str]],
) -> dict[str, Any]:
    """The table `of` recipes, say, in a file or shipped under that name: checked, and as its TOML would hold it.

    `columns` are a spreadsheet's: those that it must have, and those that it may.
    """
    path = folder / given
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
        shipped = shipped_files(f"{of}s/*")
        if given not in shipped:
            raise InputError(f"{path}: no such file or shipped {of} table. {suggest(given, shipped)}")
        path = shipped[given]
    with in_file(path):
        if path.suffix.lower() == ".toml":
            check(document := read_toml(path))
            return document
        sheet = Sheet(path, *columns)
        try:
            return from_sheet(sheet)
        finally:  # a note may explain a refusal
            _tell(path, tuple(dict.fromkeys(sheet.notes)))


@functools.lru_cache(64)  # once, though the lab loads a scene for every battle
def _tell(path: Path, notes: tuple[str, ...]) -> None:
    rest = [f"and {len(notes) - _MOST_TOLD:,} more like these"] * (len(notes) > _MOST_TOLD)
    for note in (*notes[:_MOST_TOLD], *rest):
        logging.getLogger(__name__).warning("%s: %s.", path, note)


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def _has_content(cell: Cell) -> bool:
    """A tick that is merged over two columns counts in both. Other text only needed the room."""
    if isinstance(cell, Spread):
        return cell.casefold() in _YES
    return not _NOTHING.fullmatch(str(cell))


def _check_worked_out(row: Row) -> None:
    for column in row.cells:
        if _FAULT.fullmatch(text := row.text(column)):
            raise row.problem(column, f"{shown(text)} is a formula with no result. Mend it, and save the sheet again")

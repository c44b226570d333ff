"""Tables as people save them from a spreadsheet: CSV or xlsx, with any title above the header or notes beside it."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from itertools import islice
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError, closest, suggest
from rulebots.files.problems import in_file, shown
from rulebots.files.text import MAX_BYTES, as_text, read_bytes, read_toml

MAX_ROWS, MAX_COLUMNS = 100_000, 256
_Grid = list[list[str | float]]
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0", "")


@dataclass(frozen=True)
class Row:
    """A column that the table lacks reads as empty."""

    number: int
    """As the spreadsheet shows it."""
    cells: dict[str, str | float]

    def problem(self, column: str, cause: str) -> InputError:
        return InputError(f"row {self.number}, {column}: {cause}")

    def text(self, column: str) -> str:
        cell = self.cells.get(column, "")
        return cell if isinstance(cell, str) else f"{cell:.15g}"

    def flag(self, column: str) -> bool:
        if (text := self.text(column).casefold()) not in _YES + _NO:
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
            if not (cell := cell.replace("\N{MINUS SIGN}", "-")):
                return None
            if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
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


def read_table(
    given: str, folder: Path, of: str, check: Callable[[Any], object], from_sheet: Callable[[Path], dict[str, Any]]
) -> dict[str, Any]:
    """The table `of` recipes, say, in a file or shipped under that name: checked, and as its TOML would hold it."""
    path, ours = folder / given, Path(str(resources.files("rulebots.scenes")), f"{of}s")
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
        shipped = {file.stem: file for file in ours.iterdir()}
        if given not in shipped:
            raise InputError(f"{path}: no such file or shipped {of} table. {suggest(given, shipped)}")
        path = shipped[given]
    with in_file(path):
        if path.suffix.lower() != ".toml":
            return from_sheet(path)
        check(document := read_toml(path))
        return document


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows under the first one that names every required column. Columns of other names are left out."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old .xls workbook, or has a password. Save it as .xlsx or CSV")
    found = []
    for grid in _sheets(data) if data.startswith(b"PK\3\4") else _splittings(as_text(data)):
        for top, cells in enumerate(grid):
            if set(required) <= set(header := [str(cell).casefold() for cell in cells]):
                found.append((grid, top, header))
                break
    if len(found) != 1:
        cause = "several sheets have a header row" if found else "there is no header row"
        names = " and ".join(filter(None, [", ".join(required[:-1]), required[-1]]))
        raise InputError(f"{cause} with the columns {names}. Exactly one must")
    grid, top, header = found[0]
    known = [*required, *optional]
    _check_header(header, known, top + 1)
    rows = []
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        if any(cell != "" for cell in cells[len(header) :]):
            raise InputError(f"row {number} has more cells than the header. Quote any cell that holds the separator")
        named = {name: cell for name, cell in zip(header, cells, strict=False) if name in known and cell != ""}
        is_drawn = all(re.fullmatch(r"[-=_*~`:+ ]+", str(cell)) for cell in named.values())  # or empty
        if not is_drawn and cells != grid[top]:  # a long table may repeat its header
            rows.append(Row(number, named))
    if not rows:
        raise InputError(f"has no rows under the header in row {top + 1}")
    return rows[:-1] if _is_total(rows[-1]) else rows


def _is_total(row: Row) -> bool:
    words = [text for text in map(row.text, row.cells) if not re.fullmatch(r"[-+\d.,]+", text)]
    return len(words) == 1 and re.fullmatch(r"(grand )?(totals?|sum):?", words[0], re.I) is not None


def _check_header(header: list[str], known: list[str], number: int) -> None:
    for name in header:
        if name in known and header.count(name) > 1:
            raise InputError(f"row {number}: there are two columns named {shown(name)}")
        if name not in known and (meant := closest(name, set(known) - set(header), cutoff=0.75)):
            raise InputError(f'row {number}: no column is named {shown(name)}. Did you mean "{meant}"?')


def _grid(rows: Iterator[Sequence[object]]) -> _Grid:
    grid = [[_cell(value) for value in row[:MAX_COLUMNS]] for row in islice(rows, MAX_ROWS + 1)]
    if len(grid) > MAX_ROWS:
        raise InputError(f"has more than {MAX_ROWS:,} rows, the limit for a table")
    return grid


def _cell(value: object) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else re.sub(r"[^\S\n]+", " ", str(value)).strip()


def _splittings(text: str) -> Iterator[_Grid]:
    """The text cut at each usual separator. The header shows which one is meant."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield _grid(reader)
        except csv.Error as error:
            raise InputError(f"line {reader.line_num} is not CSV: {error}") from None


def _sheets(data: bytes) -> list[_Grid]:
    import openpyxl  # slow to import

    def grids(*, results: bool) -> Iterator[_Grid]:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results).worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size
            yield _grid(sheet.iter_rows(values_only=True))

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 4 * MAX_BYTES:
            raise InputError(f"unpacks to more than {4 * MAX_BYTES // 2**20} MiB, the limit for a workbook")
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            return list(map(_or_formulas, grids(results=True), grids(results=False)))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets errors of any type through
        raise InputError(f"is not an .xlsx workbook that can be read ({error})") from None


def _or_formulas(results: _Grid, formulas: _Grid) -> _Grid:
    """Where no formula was ever worked out, keep their text, so that they are refused and not taken for empty."""
    pairs = (pair for rows in zip(results, formulas, strict=True) for pair in zip(*rows, strict=True))
    return results if any(result not in ("", formula) for result, formula in pairs) else formulas

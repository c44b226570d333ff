"""Opening a spreadsheet, CSV or xlsx, as grids of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError
from rulebots.files.text import MAX_BYTES, read_bytes

MAX_ROWS, MAX_COLUMNS = 100_000, 256
MAX_MERGED = 1_000_000
_SHEET_ROWS = 2**20  # a formatted column may run to the last, with nothing in it
# A wider choice garbles short Western names. UTF-16 needs its byte order mark, as Excel writes it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")

Cell = str | float
Grid = list[list[Cell]]


class Spread(str):
    """The text of a merged cell, in its columns after the first."""


def read_grids(path: Path) -> Iterable[Grid]:
    """Each sheet of a workbook, or a text cut at each usual separator. The header shows which one is meant."""
    if not (data := read_bytes(path)):
        raise InputError("is empty")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old .xls workbook, or has a password. Save it as .xlsx or CSV")
    return _sheets(data) if data.startswith(b"PK\3\4") else _splittings(_as_text(data))


def _as_text(data: bytes) -> str:
    import chardet  # slow to load

    try:
        return data.decode(chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise InputError('is not text that can be read. Save it as .xlsx or "CSV UTF-8"') from None


def _splittings(text: str) -> Iterator[Grid]:
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            yield _grid(reader)
        except csv.Error as error:
            raise InputError(f"line {reader.line_num} is not CSV: {error}") from None


def _grid(rows: Iterable[Sequence[object]]) -> Grid:
    grid: Grid = []
    for number, row in enumerate(rows, 1):
        cells = [_cell(value) for value in row[:MAX_COLUMNS]]
        if number > (MAX_ROWS if any(cells) else _SHEET_ROWS):
            raise InputError(f"has more than {MAX_ROWS:,} rows, the limit for a table")
        if any(row[MAX_COLUMNS:]):
            raise InputError(f"row {number} has more than {MAX_COLUMNS} columns, the limit for a table")
        if number <= MAX_ROWS:
            grid.append(cells)
    return grid


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else re.sub(r"[^\S\n]+", " ", re.sub("[\u200b\ufeff]", "", str(value))).strip()


def _sheets(data: bytes) -> list[Grid]:
    import openpyxl  # slow to import

    def grids(*, results: bool) -> Iterator[Grid]:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results).worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size
            grid = _grid(sheet.iter_rows(values_only=True))
            width = max(map(len, grid), default=0)
            yield _unmerged([cells + [""] * (width - len(cells)) if cells else cells for cells in grid], sheet)

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > 4 * MAX_BYTES:
            raise InputError(f"unpacks to more than {4 * MAX_BYTES // 2**20} MiB, the limit for a workbook")
        if any(part.filename in ("content.xml", "Index/Document.iwa") for part in parts):
            raise InputError("is in LibreOffice's or Numbers' own format. Save it as .xlsx or CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            return list(map(_or_formulas, grids(results=True), grids(results=False)))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets errors of any type through
        raise InputError(f"is not an .xlsx workbook that can be read ({error})") from None


def _unmerged(grid: Grid, sheet: Any) -> Grid:
    """A merged cell counts in each of its rows that has anything else in it, and in each of its columns."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:  # only its full reader lists them, and that makes an object for every cell
        ranges = re.findall(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]+\d+:[A-Z]+\d+)", source.read())
    in_use, merged = [any(cell != "" for cell in cells) for cells in grid], 0
    for reference in ranges:
        left, top, right, bottom = (int(edge or 0) for edge in range_boundaries(reference.decode()))
        if top > len(grid) or left > len(grid[top - 1]):
            continue
        value, rows = grid[top - 1][left - 1], range(top - 1, min(bottom, len(grid)))
        more = min(right, len(grid[top - 1])) - left
        if (merged := merged + len(rows) * (more + 1)) > MAX_MERGED:
            raise InputError(f"has more than {MAX_MERGED:,} merged cells, the limit for a sheet")
        for row in rows:
            if in_use[row]:
                grid[row][left - 1 : left + more] = [
                    value,
                    *[Spread(value) if isinstance(value, str) else value] * more,
                ]
    return grid


def _or_formulas(results: Grid, formulas: Grid) -> Grid:
    """Where no formula was ever worked out, keep their text, so that they are refused and not taken for empty."""
    pairs = (pair for rows in zip(results, formulas, strict=True) for pair in zip(*rows, strict=True))
    return results if any(result not in ("", formula) for result, formula in pairs) else formulas

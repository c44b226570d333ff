"""Reading a file that a person may have saved."""

import io
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError

MAX_BYTES = 16 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than {MAX_BYTES // 2**20} MiB, the limit for a scene, a map or a table")
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def decoded(content: bytes) -> str:
    """For TOML, and Tiled's XML and JSON, which are UTF-8 by their rules."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text. Save the file as UTF-8") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parsed_toml(read_text(path))


def parsed_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"is not valid TOML: {error}{_culprit(text, error)}") from None
    except RecursionError:
        raise InputError("has lists or tables nested too deeply") from None


def _culprit(text: str, error: ValueError) -> str:
    """Names what pasting from a page or a chat leaves behind, much of which cannot be seen."""
    if not (place := re.search(r"line (\d+), column (\d+)", str(error))):
        return ""
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
    if rest.startswith("```"):
        return ". Remove the line of backticks"
    if not rest[:1].isascii() and not rest[0].isalpha():
        return f". It has a {unicodedata.name(rest[0], 'strange character').lower()} there: type a plain one"
    return ""

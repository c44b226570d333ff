"""A save on disk: a zip of one JSON document and named arrays, which `numpy.load` can read too."""

import json
import os
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from rulebots.core.atomic import replacing
from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.files.migrations import VERSION, migrate

SUFFIX = ".save"
MAX_BYTES = 4 * 2**30
MAX_JSON_BYTES = 16 * 2**20
_DOCUMENT = "battle.json"
_TOO_LARGE = f"is larger than a save may be: {MAX_BYTES // 2**30} GiB, with {MAX_JSON_BYTES // 2**20} MiB of settings"


class Damaged(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"is damaged, or is not a rulebots save: {cause}")


def is_save(path: Path) -> bool:
    """By its name, or by how a zip begins."""
    try:
        with path.open("rb") as file:
            return path.suffix == SUFFIX or file.read(4) == b"PK\x03\x04"
    except (OSError, ValueError):
        return False


def holds_a_battle(path: Path) -> bool:
    """Stricter than `is_save`, since a spreadsheet is a zip too."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _DOCUMENT in archive.namelist()
    except (OSError, ValueError, zipfile.BadZipFile):
        return False


def write_save(path: Path, document: dict[str, Any], arrays: dict[str, Array]) -> None:
    text = json.dumps({"version": VERSION, **document})
    if len(text) > MAX_JSON_BYTES or len(text) + sum(cells.nbytes + 1024 for cells in arrays.values()) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    try:
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(_DOCUMENT, text)
            for name, cells in arrays.items():
                with archive.open(f"{quote(name, safe='')}.npy", "w") as member:
                    np.lib.format.write_array(member, cells, version=(1, 0), allow_pickle=False)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}") from None


def read_save(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    """In the current format, whichever it was written in."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            members, size = archive.infolist(), os.fstat(file.fileno()).st_size
            if size > MAX_BYTES or archive.getinfo(_DOCUMENT).file_size > MAX_JSON_BYTES:
                raise InputError(_TOO_LARGE)
            document = json.loads(archive.read(_DOCUMENT))
            _check_version(version := document.pop("version"))
            if sum(member.file_size for member in members) > size:  # so loading takes no more memory than this
                raise Damaged("it has been compressed")
            names = [member.filename for member in members if member.filename != _DOCUMENT]
            arrays = {unquote(name.removesuffix(".npy")): _array(archive, name) for name in names}
        migrate(version, document, arrays)
        return document, arrays
    except InputError:
        raise
    except Exception as error:  # zipfile, json and NumPy raise a dozen types between them
        raise Damaged(str(error).strip("\"'") or type(error).__name__) from None


def _check_version(version: int) -> None:
    if type(version) is not int or version < 1:
        raise Damaged("it has no version")
    if version > VERSION:
        raise InputError(f"this save is version {version}, and this rulebots reads up to {VERSION}. Upgrade rulebots")


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    """Unlike `numpy.load`, this allocates for the bytes that are there, not for those that a header claims."""
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, kind = np.lib.format.read_array_header_1_0(member)
        cells = np.frombuffer(member.read(), kind)
    if cells.shape != shape:
        raise Damaged(f"{name} has the wrong length")
    return cells

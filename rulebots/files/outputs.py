"""The files that commands write. Each replaces only what rulebots wrote at that path, and nobody has changed since."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from rulebots.core.atomic import free_name, replacing
from rulebots.core.errors import InputError, blamed_rule


def cache_folder() -> Path:
    return Path(os.environ.get("RULEBOTS_CACHE") or platformdirs.user_cache_dir("rulebots", appauthor=False))


def check_output(path: Path, what: str, *suffixes: str) -> None:
    """Refuse before long work what `writing` would refuse after it."""
    if path.suffix.lower() not in suffixes or not os.path.isdir(path.parent):  # noqa: PTH112 - it never raises
        endings = " or ".join(filter(None, [", ".join(suffixes[:-1]), suffixes[-1]]))
        raise InputError(f"{path}: {what} needs a name that ends in {endings}, in a folder that exists")
    _check_free(path)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that appears once it is whole. If its name has been taken by then, it gets the next free one."""
    _check_free(path)
    try:
        with replacing(Path(os.path.realpath(path)), _put) as file:  # a link stays a link
            yield file
    except OSError as error:
        if blamed_rule(error):
            raise
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def _check_free(path: Path) -> None:
    if not _is_free(path):
        cause = "is there already, and is not as rulebots left it"
        raise InputError(f"{path}: {cause}, so it is left alone. Choose another name, or move or delete it")


def _put(draft: Path, path: Path) -> None:
    content = _content(draft)
    if not (_is_free(path) and _moved(draft, path)):
        wanted, path = path, free_name(path)
        draft.replace(path)
        logging.getLogger(__name__).warning("%s has been changed or is in use, so this went to %s", wanted, path)
    with suppress(OSError):  # without a receipt, the file is merely not replaced
        _receipt(path).parent.mkdir(parents=True, exist_ok=True)
        _receipt(path).write_bytes(content)


def _moved(draft: Path, path: Path) -> bool:
    with suppress(PermissionError):  # Windows replaces no file that is open, in a spreadsheet say
        draft.replace(path)
        return True
    return False


def _is_free(path: Path) -> bool:
    try:
        size = path.stat().st_size
        return path.is_file() and (size == 0 or _receipt(path).read_bytes() == _content(path))
    except OSError:
        return not os.path.exists(path)  # noqa: PTH110


def _receipt(path: Path) -> Path:
    """Where the hash of what was last written to a path is kept."""
    name = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return cache_folder() / "written" / hashlib.sha256(name).hexdigest()[:32]


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()

"""Keeping what has been made of some files until one of them changes."""

from collections import deque
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Generic, TypeVar

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_KINDS

T = TypeVar("T")
Note = Callable[[Path], Path]
"""Each file is passed through it before it is read."""
_KEPT = MAX_KINDS + 8
_LOOKS = 4  # at files, each time it is asked for, which is on every frame


class Derived(Generic[T]):
    """The thing, or else what is wrong with its files."""

    def __init__(self, make: Callable[[Note], T]) -> None:
        self.thing: T | None = None
        self.problem: str | None = None
        self._stamps: deque[tuple[Path, object]] = deque()
        try:
            self.thing = make(self._note)
        except InputError as error:
            self.problem = str(error)

    def is_stale(self) -> bool:
        for _ in range(min(len(self._stamps), _LOOKS)):
            path, stamp = self._stamps[0]
            if _stamp(path) != stamp:
                return True
            self._stamps.rotate()
        return False

    def _note(self, path: Path) -> Path:
        self._stamps.append((path, _stamp(path)))
        return path


_kept: dict[Hashable, Derived[Any]] = {}


def derived(key: Hashable, make: Callable[[Note], T]) -> Derived[T]:
    """Worlds share it, since every edit of a scene builds one."""
    if (result := _kept.pop(key, None)) is None or result.is_stale():
        result = Derived(make)
    _kept[key] = result
    if len(_kept) > _KEPT:
        del _kept[next(iter(_kept))]
    return result


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size

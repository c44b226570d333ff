"""Files that are either whole or as they were."""

import itertools
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, put: Callable[[Path, Path], object] = Path.replace, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file to write. Only once it is complete does `put(draft, path)` move it into place."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        put(draft, path)  # after closing, since Windows moves no open file
    finally:
        draft.unlink(missing_ok=True)


def free_name(path: Path) -> Path:
    """This path, or else the first of NAME-2, NAME-3 and so on that nothing has."""
    copies = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], copies) if not os.path.lexists(name))

"""Files that travel with a task."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from rulebots.core.errors import InputError

MAX_BYTES = 64 * 2**20
_KEPT = 8
_unpacked: "dict[str, tempfile.TemporaryDirectory[str]]" = {}


@dataclass(frozen=True)
class Bundle:
    """Files as they were at one moment, under their paths from the nearest folder that holds them all."""

    root: str
    """Where that folder was."""
    digest: str
    files: dict[str, bytes] = field(repr=False, compare=False)

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        whole = sorted({Path(os.path.normpath(path.absolute())) for path in paths})
        if len(drives := {path.drive.upper() for path in whole}) > 1:
            raise InputError(f"the files to send to the workers are on {' and '.join(sorted(drives))}. Use one drive")
        root = os.path.commonpath([path.parent for path in whole])
        try:
            if sum(path.stat().st_size for path in whole) > MAX_BYTES:
                raise InputError(f"the files to send to the workers exceed the limit of {MAX_BYTES // 2**20} MiB")
            files = {path.relative_to(root).as_posix(): path.read_bytes() for path in whole}
        except OSError as error:
            raise InputError(f"{error.filename}: cannot be read: {error.strerror}") from None
        hashes = [(name, hashlib.sha256(data).hexdigest()) for name, data in files.items()]
        return cls(root, hashlib.sha256(repr(hashes).encode()).hexdigest()[:24], files)

    def name_of(self, path: Path) -> str:
        """The path that a file has inside."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    def unpack(self) -> Path:
        """A temporary folder with the files in it, written once in each process."""
        folder = _unpacked.pop(self.digest, None) or self._written()
        _unpacked[self.digest] = folder
        while len(_unpacked) > _KEPT:
            _unpacked.pop(next(iter(_unpacked))).cleanup()
        return Path(folder.name).resolve()

    def at_home(self, text: str) -> str:
        """A message about the unpacked files, with the paths that their owner knows them by."""
        return text.replace(str(self.unpack()), self.root.rstrip(os.sep))

    def _written(self) -> "tempfile.TemporaryDirectory[str]":
        folder = tempfile.TemporaryDirectory(prefix="bundle-")
        for name, data in self.files.items():
            path = Path(folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return folder

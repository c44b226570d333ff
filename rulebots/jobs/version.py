"""Telling one copy of rulebots from another, even between releases."""

import functools
import hashlib
from pathlib import Path

_NO_BEARING = ("cli", "view", "workbench", "scenes")


@functools.cache
def code_version() -> str:
    """A hash of the source that results depend on."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        if name.partition("/")[0] not in _NO_BEARING:
            digest.update((package / name).read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]

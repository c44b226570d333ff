"""Object code on disk, named by a hash of all that went into it. Whatever goes wrong here only costs time."""

import functools
import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from rulebots.compiler.ir import Module
from rulebots.compiler.machine import host
from rulebots.core.atomic import replacing

LIMIT = 64 * 2**20
"""Bytes. Past this, what was used longest ago is dropped."""
_PATTERN = "*" + "[0-9a-f]" * 32 + ".code*"  # ours, and those that a kill left half written
_BLOCK = 4096


def folder() -> Path:
    return Path(os.environ.get("RULEBOTS_CACHE") or platformdirs.user_cache_dir("rulebots", appauthor=False)).absolute()


def key_of(module: Module) -> str:
    """The entry's name is a hash of its IR and of all that it calls, so no edit, in any file, can go unseen."""
    return hashlib.sha256(f"{_back_end()} {host.version()} {module.entry.name}".encode()).hexdigest()[:32]


@functools.cache
def _back_end() -> str:
    here = Path(__file__).parent
    sources = (here / "llvm.py", here / "host.py", here.parent / "ir.py")
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _seal(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def read(path: Path) -> bytes | None:
    """Damaged code would crash the process, so it is given only if its checksum is right."""
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    return sealed[32:] if sealed[:32] == _seal(path, sealed[32:]) else None


def write(path: Path, code: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(_seal(path, code) + code)


def prune(cache: Path, limit: int = LIMIT) -> None:
    entries = []
    with suppress(OSError):
        for path in cache.glob(_PATTERN):
            with suppress(OSError):  # another process may be pruning too
                status = path.stat()
                entries.append((status.st_mtime_ns, -(-status.st_size // _BLOCK) * _BLOCK, path))
    for _, size, path in sorted(entries, reverse=True):
        if (limit := limit - size) < 0:
            with suppress(OSError):
                path.unlink()

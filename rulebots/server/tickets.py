"""A hero between two servers: JSON that is signed with the world's key."""

import base64
import hashlib
import hmac
import json
import os
import secrets
import sys
from pathlib import Path
from typing import Any, NamedTuple

from rulebots.core.atomic import replacing
from rulebots.core.errors import InputError
from rulebots.files.problems import in_file

_KEY_BYTES = 32


class Ticket(NamedTuple):
    hero: str
    name: str
    crossings: int
    """With this one."""
    to: int
    party: dict[str, Any]
    """The hero and its allies, as `parties.stored` gives them, where they will come out."""

    def signed(self, key: bytes) -> str:
        text = base64.urlsafe_b64encode(json.dumps(self, separators=(",", ":")).encode()).decode()
        return f"{text}.{_signature(text, key)}"


def read_ticket(signed: str, key: bytes) -> Ticket | None:
    """None unless it is just as a server wrote it. Nothing in it is looked at before that is known."""
    text, _, signature = signed.rpartition(".")
    if not signed.isascii() or not hmac.compare_digest(signature, _signature(text, key)):
        return None
    return Ticket(*json.loads(base64.urlsafe_b64decode(text)))


def _signature(text: str, key: bytes) -> str:
    return hmac.new(key, text.encode(), hashlib.sha256).hexdigest()


def make_key(path: Path) -> None:
    with replacing(path, mode=0o600) as file:
        file.write(secrets.token_hex(_KEY_BYTES).encode() + b"\n")


def read_key(path: Path) -> bytes:
    with in_file(path):
        try:
            with path.open("rb") as file:
                text, mode = file.read(1024), os.fstat(file.fileno()).st_mode
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}. Copy the world's key here") from None
        if mode & 0o077 and sys.platform != "win32":
            raise InputError(f"is open to other users, who could forge heroes with it. Run: chmod 600 {path}")
        try:
            key = bytes.fromhex(text.decode("utf-8-sig"))
        except ValueError:
            key = b""
        if len(key) != _KEY_BYTES:
            raise InputError(f"is no key, which has {2 * _KEY_BYTES} hexadecimal digits. Copy the world's key again")
        return key

"""The one place that turns an older save into one of today. Everything else knows only the current format."""

from collections.abc import Callable
from typing import Any

from rulebots.engine.columns import Array

VERSION = 2

Document = dict[str, Any]
Step = Callable[[Document, dict[str, Array]], None]
"""Changes a save's document and its dict of arrays in place. The arrays themselves are read-only: replace them."""

_STEPS: dict[int, list[Step]] = {1: []}
"""By version, what takes a save to the next. A part that a version only added needs no step, but a default."""


def migrate(version: int, document: Document, arrays: dict[str, Array]) -> None:
    """Nothing has been checked yet. Whatever a step raises is reported as damage."""
    for old in range(version, VERSION):
        for step in _STEPS[old]:
            step(document, arrays)

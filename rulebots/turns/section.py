"""The [turns] section of a scene."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.turns.system import checked


def read(section: Mapping[str, Any], path: Path) -> dict[str, Any]:
    checked(section)
    return dict(section)

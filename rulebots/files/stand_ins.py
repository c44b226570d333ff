"""Opening a save without the rules that its scene is about to replace, which may be gone from their files."""

from collections.abc import Collection, Iterator
from typing import Any

from rulebots.rules.basics import Gone

_GONE = {"class": {"module": Gone.__module__, "name": Gone.__name__, "folder": None}, "settings": {}}


def leave_out_rules(document: dict[str, Any], redefined: Collection[str]) -> None:
    """Those of other kinds stay. What the rules kept in their files goes, as it does in a live edit."""
    entries = document["rules"]
    kinds = [kind for part in document["parts"] for name, kind in part["kinds"].items() if name not in redefined]
    needed = {number for kind in kinds for number in kind["rules"]}
    waiting = list(needed)
    for number in waiting:
        held = {part[1] for part in _within(entries[number]) if isinstance(part, list) and part[:1] == ["rule"]}
        waiting += held - needed
        needed |= held
    document["rules"] = [entry if n in needed or _is_stock(entry) else _GONE for n, entry in enumerate(entries)]
    document |= {"victory": None, "kept": []}


def _is_stock(entry: object) -> bool:
    paths = [part for part in _within(entry) if isinstance(part, dict) and {"module", "folder"} <= part.keys()]
    return all(path["module"].startswith("rulebots.") for path in paths)


def _within(value: object) -> Iterator[object]:
    yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _within(part)

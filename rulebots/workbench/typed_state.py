"""A fighter's typed state as rows of text, read without its class."""

from collections.abc import Iterator
from typing import Any

from rulebots.combat.character import Character
from rulebots.engine.handle import Handle
from rulebots.engine.state.schema import as_saved

_MOST_ITEMS = 6


def typed_state(me: Character) -> dict[str, dict[str, object]]:
    """By the name of each class that it or its team has an instance of."""
    table = me._table
    table.heed_lent()
    starts = {_name(title): cells[me._slot] for title, cells in table.state_runs.items()}
    starts |= {f"Team's {_name(title)}": cells[me.team + 1] for title, cells in table.team_state.items()}
    return {heading: dict(_rows("", as_saved(table, start))) for heading, start in starts.items() if start}


def _name(title: str) -> str:
    return title.rpartition(".")[2]


def _rows(path: str, value: Any) -> Iterator[tuple[str, object]]:
    """A dataclass has a row for each field, and a container for each of its first few items."""
    if hasattr(value, "_fields") and value._fields != ("x", "y"):
        for name, part in value._asdict().items():
            yield from _rows(f"{path}.{name}".lstrip("."), part)
    elif isinstance(value, dict | list) and value:
        items = list(value.items() if isinstance(value, dict) else enumerate(value))
        for key, item in items[:_MOST_ITEMS]:
            yield from _rows(f"{path}[{_text(key)}]", item)
        if items[_MOST_ITEMS:]:
            yield f"{path}[…]", f"{len(items) - _MOST_ITEMS:,} more"
    else:
        yield path, value if isinstance(value, int | float) else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, Handle):
        return f"{value.kind} {value.id}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))})"
    if isinstance(value, set | dict | list):
        return ", ".join(sorted(map(_text, value))) or "empty"
    return f"{value:.3g}" if isinstance(value, float) else "none" if value is None else str(value)

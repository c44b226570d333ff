"""What is wrong with a file and where, in the words of someone who writes TOML."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import NoneType
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from rulebots.core.errors import InputError, closest, suggest

Place = tuple[str | int, ...]

_DEMANDS = {
    "bool_type": "must be true or false",
    "dict_type": "must be a table",
    "finite_number": "must be a finite number",
    "float_type": "must be a number",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "int_type": "must be a whole number",
    "less_than_equal": "must be at most {le}",
    "list_type": "must be a list",
    "model_type": "must be a table",
    "string_type": "must be text in quotes",
}


class Problem(InputError):
    """Bad input at a place in a file, such as `kinds.coward.rules[1]`."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(f"{_spelled(place)}: {cause}" if place else cause)
        self.cause, self.place = cause, place


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Say where any bad input met inside is. Places nest."""
    try:
        yield
    except Problem as problem:
        raise Problem(problem.cause, *place, *problem.place) from problem.__cause__
    except InputError as error:
        raise Problem(str(error), *place) from error.__cause__


@contextmanager
def in_file(path: Path | str) -> Iterator[None]:
    """Name the file, or the part of one, that any bad input met inside is in."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error.__cause__


def explain(error: ValidationError, model: type[BaseModel] | None = None) -> Problem:
    """The first of pydantic's findings. A mistyped key comes first, since it is often the cause of the rest."""
    finding = min(error.errors(), key=lambda finding: finding["type"] != "extra_forbidden")
    kind, value = finding["type"], finding["input"]
    place = tuple(part for part in finding["loc"] if part != "[key]")
    context = {key: _number(item) for key, item in finding.get("ctx", {}).items()}
    if kind == "extra_forbidden" and model:
        return Problem(unknown_key(str(place[-1]), _keys_at(model, place[:-1])), *place)
    if kind == "missing" and place and isinstance(place[-1], str):
        return Problem(f'needs the key "{place[-1]}"', *place[:-1])
    if kind == "value_error":
        return Problem(context["error"], *place)
    if kind in ("too_short", "string_too_short") and not value:
        return Problem("must not be empty", *place)
    if kind == "too_long":
        return Problem(f"has {len(value):,} entries, and the limit is {context['max_length']}", *place)
    demand = _DEMANDS[kind].format(**context) if kind in _DEMANDS else re.sub(r"^\w+ should", "must", finding["msg"])
    return Problem(f"{demand}, not {shown(value)}", *place)


def shown(value: object) -> str:
    """A value as TOML spells it, kept short."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def unknown_key(key: str, valid: list[str]) -> str:
    hint = " A stat of your own goes under stats." if "stats" in valid and not closest(key, valid) else ""
    return f"no key named {shown(key)}. {suggest(key, valid)}{hint}"


def _keys_at(model: type[BaseModel], place: Place) -> list[str]:
    """The keys of the table at this place."""
    holder: Any = model
    for part in place:
        if isinstance(holder, type) and issubclass(holder, BaseModel):
            holder = holder.model_fields[str(part)].annotation
        else:
            holder = get_args(holder)[-1]  # what the list or dict holds
        if NoneType in get_args(holder):
            holder = get_args(holder)[0]
    return list(holder.model_fields)


def _number(item: object) -> str:
    return f"{int(item):,}" if isinstance(item, int | float) and item % 1 == 0 else str(item)


def _spelled(place: Place) -> str:
    parts = (
        f"[{part}]" if isinstance(part, int) else f".{part if re.fullmatch(r'[A-Za-z0-9_-]+', part) else shown(part)}"
        for part in place
    )
    return "".join(parts).removeprefix(".")

"""A scene as the plain data of its TOML. Nothing changes it in place, so the steps of undo share most of theirs."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from rulebots.core.errors import InputError
from rulebots.files.problems import Place

Data = dict[str, Any]


def got(data: Any, place: Place, default: Any = None) -> Any:
    try:
        for key in place:
            data = data[key]
    except (LookupError, TypeError):
        return default
    return data


def put(data: Any, place: Place, value: Any) -> Any:
    """A copy with the value at that place. None takes away what is there."""
    if not place:
        return value
    key, copy = place[0], data.copy()
    is_there = key in data if isinstance(data, dict) else key in range(len(data))
    if isinstance(data, list) and not is_there:
        raise InputError("that is no longer there")
    if not is_there and value is None:
        return data
    copy[key] = put(data[key] if is_there else {}, place[1:], value)
    if copy[key] is None:
        del copy[key]
    return copy


def appended(data: Data, place: Place, value: Any) -> Data:
    edited: Data = put(data, place, [*got(data, place, []), value])
    return edited


def reworded(data: Any, respell: Callable[[str | None, str], str], key: str | None = None) -> Any:
    """With each text replaced by `respell(the key that it lies under, the text)`."""
    if isinstance(data, dict):
        return {name: reworded(item, respell, name) for name, item in data.items()}
    if isinstance(data, list):
        return [reworded(item, respell, key) for item in data]
    return respell(key, data) if isinstance(data, str) else data


def tidy(number: float) -> float:
    """As a person would write it."""
    number = round(float(number), 4)
    return int(number) if number.is_integer() else number


def unused(stem: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)

"""A value as TOML text: a new one as a person would write it, and a changed one as its author did."""

import re
import textwrap
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array, InlineTable

from rulebots.editor.saving.pairing import earlier_places, same

_WIDEST = 100  # of a list on one line
_INDENT = "    "
_GAP = re.compile(r"(?:[\s,]|#.*)*")


def spelled(value: Any, *, may_wrap: bool = True) -> str:
    if isinstance(value, dict):
        return _braces({key: spelled(item, may_wrap=False) for key, item in value.items()})
    if isinstance(value, list):
        return _brackets([spelled(item, may_wrap=False) for item in value], may_wrap)
    if isinstance(value, str) and "\n" in value:
        quoted = tomlkit.string(value, multiline=True).as_string()
        return f'"""\n{quoted[3:]}' if value[0] != "\n" else tomlkit.string(value).as_string()
    return str(tomlkit.item(value).as_string())


def spelled_key(key: str) -> str:
    return tomlkit.key(key).as_string()


def respelled(written: Any, old: Any, new: Any, *, may_wrap: bool = True) -> str:
    """`written` is tomlkit's item for `old`."""
    if isinstance(written, Array | InlineTable) and same(old, new):
        return written.as_string()
    if isinstance(written, InlineTable) and isinstance(new, dict):
        keys = [*(key for key in old if key in new), *(key for key in new if key not in old)]
        return _braces({key: respelled(written.get(key), old.get(key), new[key], may_wrap=False) for key in keys})
    if isinstance(written, Array) and isinstance(new, list) and old and new:
        return _respelled_list(written, old, new, may_wrap)
    if same(old, new) and not isinstance(new, dict | bool):
        return str(written.as_string())
    return spelled(new, may_wrap=may_wrap)


class _Entry(NamedTuple):
    text: str
    above: tuple[str, ...] = ()
    """The comments and blank lines before it."""
    beside: str = ""


def _respelled_list(written: Array, old: list[Any], new: list[Any], may_wrap: bool) -> str:
    items = [written.item(place) for place in range(len(old))]
    gaps = _gaps(written.as_string(), [item.as_string() for item in items])
    lines = [gap.replace(",", "", "," in gap.partition("#")[0]).split("\n") for gap in gaps]
    entries = []
    for entry, place in zip(new, earlier_places(old, new), strict=True):
        if place is None:
            entries.append(_Entry(spelled(entry, may_wrap=False)))
        else:
            text = respelled(items[place], old[place], entry, may_wrap=False)
            entries.append(_Entry(text, tuple(lines[place][1:-1]), _comment(lines[place + 1][0])))
    if not any("\n" in gap for gap in gaps):
        return _brackets([entry.text for entry in entries], may_wrap and len(written.as_string()) <= _WIDEST)
    indent = next((gap[-1] for gap in lines[:-1] if len(gap) > 1), _INDENT)
    rows = [row for entry in entries for row in (*entry.above, f"{indent}{entry.text},{entry.beside}")]
    return "\n".join([f"[{_comment(lines[0][0])}", *rows, *lines[-1][1:-1], f"{''.join(lines[-1][1:][-1:])}]"])


def _gaps(whole: str, entries: list[str]) -> list[str]:
    """What stands before, between and after the entries of a list. tomlkit keeps that to itself."""
    gaps, place = [], 1
    for entry in [*entries, "]"]:
        gap = _GAP.match(whole, place)
        assert gap is not None  # it may be empty
        gaps.append(gap[0])
        place = gap.end() + len(entry)
    return gaps


def _comment(rest_of_line: str) -> str:
    return rest_of_line if "#" in rest_of_line else ""


def _braces(texts: dict[str, str]) -> str:
    return f"{{ {', '.join(f'{spelled_key(key)} = {text}' for key, text in texts.items())} }}" if texts else "{}"


def _brackets(texts: list[str], may_wrap: bool) -> str:
    line = f"[{', '.join(texts)}]"
    if len(line) <= _WIDEST or not may_wrap:
        return line
    if all(text[0] not in '{"' for text in texts):  # points, which would make a very long column
        words = " ".join(text.replace(" ", "\0") + "," for text in texts)
        filled = textwrap.fill(words, _WIDEST, break_on_hyphens=False, break_long_words=False)
        texts = [row.replace("\0", " ")[:-1] for row in filled.splitlines()]
    return "[\n" + "".join(f"{_INDENT}{text},\n" for text in texts) + "]"

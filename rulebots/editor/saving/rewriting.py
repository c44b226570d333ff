"""A TOML file made to say other data, with its comments, order and spelling kept wherever the data is the same.

tomlkit edits the keys under each header. The headers are kept apart here, because tomlkit counts the comment above one
to the table before it, and would delete it with that table or put new keys between the two.
"""

import codecs
import re
import tomllib
from dataclasses import dataclass, replace
from typing import Any

import tomlkit

from rulebots.editor.data import Data
from rulebots.editor.saving.pairing import earlier_keys, earlier_places, same
from rulebots.editor.saving.spelling import respelled, spelled, spelled_key
from rulebots.files.problems import Place
from rulebots.files.text import decoded

_USUAL_ORDER = ("terrain", "places", "zones", "routes", "effects", "kinds", "teams")
_HEADER = re.compile(r"(\s*\[\[?).*?(\]\]?\s*(?:#.*)?\n)", re.DOTALL)


@dataclass(frozen=True)
class _Section:
    rank: float
    """Its place in the file. Those of equal rank stay in the order in which they were made."""
    lead: str
    header: str
    body: str


def rewritten(original: bytes, data: Data) -> bytes:
    text = decoded(original)
    if same(old := tomllib.loads(text), data):
        return original
    sections = sorted(_Rewriter(text).table((), (), old, data, 0), key=lambda section: section.rank)
    text = "".join(section.lead + section.header + section.body for section in sections).lstrip("\n")
    ending = "\r\n" if b"\r\n" in original else "\n"
    return codecs.BOM_UTF8 * original.startswith(codecs.BOM_UTF8) + text.replace("\n", ending).encode()


class _Rewriter:
    def __init__(self, text: str) -> None:
        self._sections = _split(text if text.endswith("\n") else f"{text}\n")
        self._headed = {place[:end] for place in self._sections for end in range(len(place) + 1)}

    def table(self, place: Place | None, keys: tuple[str, ...], old: Data, new: Data, rank: float) -> list[_Section]:
        """The sections of a table that was at `place`, or with None is new. `rank` is for those that it gains."""
        own = self._sections.get(place) if place is not None else None
        earlier, written = earlier_keys(old, new), tomllib.loads(own.body) if own else {}
        rank = own.rank if own else rank
        inline, inner = {}, dict[str, list[_Section]]()
        for key, value in new.items():
            was = earlier.get(key, key)
            has_header = place is not None and was in old and (*place, was) in self._headed
            if has_header and _is_headed(value):
                assert place is not None
                inner[key] = self._inner((*place, was), (*keys, key), old[was], value, rank)
            elif was in written or not (_is_headed(value) and (not keys or keys == ("kinds",))):
                inline[key] = value
            else:
                inner[key] = []
        if keys:  # the order of the kinds is that of their numbers
            inner = dict(zip(inner, _in_order([*inner.values()]), strict=True))
        for key in [key for key, sections in inner.items() if not sections]:
            inner[key] = self._inner(None, (*keys, key), None, new[key], _rank_of(key, keys, inner, rank))
        if not keys:
            inner = dict(sorted(inner.items(), key=lambda pair: _usual_place(pair[0])))
        below = [section for sections in inner.values() for section in sections]
        if own:
            return [replace(own, header=_renamed(own.header, keys), body=_body(own.body, written, inline)), *below]
        if inline or not below:
            first = min((section.rank for section in below), default=rank)
            return [_Section(first, "\n", f"[{_dotted(keys)}]\n", _body("", {}, inline)), *below]
        return below

    def _inner(self, place: Place | None, keys: tuple[str, ...], old: Any, new: Any, rank: float) -> list[_Section]:
        if isinstance(new, dict):
            return self.table(place, keys, old or {}, new, rank)
        entries = [
            [] if was is None or place is None else self.table((*place, was), keys, old[was], entry, rank)
            for entry, was in zip(new, earlier_places(old or [], new), strict=True)
        ]
        rank = min((section.rank for entry in entries for section in entry), default=rank)
        sections = []
        for entry, kept in zip(new, _in_order(entries), strict=True):
            sections += kept or [_Section(rank, "\n", f"[[{_dotted(keys)}]]\n", _body("", {}, entry))]
            rank = max(section.rank for section in sections)
        return sections


def _split(text: str) -> dict[Place, _Section]:
    """By the place in the data of the table that each one fills."""
    sections, counts = dict[Place, _Section](), dict[Place, int]()
    place: Place = ()
    lead, header, body = "", "", list[str]()
    for line in re.findall(r".*\n", text):
        if not (line.lstrip().startswith("[") and (named := _parsed(line)) and _parsed("".join(body)) is not None):
            body.append(line)
            continue
        above = _lead_from(body)
        sections[place] = _Section(len(sections), lead, header, "".join(body[:above]))
        lead, header, body, place = "".join(body[above:]), line, [], ()
        while named:
            ((key, named),) = named.items()
            place = (*place, key)
            if isinstance(named, list):
                counts[place], named = counts.get(place, 0) + 1, None
            if place in counts:
                place = (*place, counts[place] - 1)
    return sections | {place: _Section(len(sections), lead, header, "".join(body))}


def _lead_from(lines: list[str]) -> int:
    """Where the comment that stands right above the next header begins, with the blank lines before it."""
    start = len(lines)
    for mark in ("#", ""):
        while start and lines[start - 1].strip()[:1] == mark and _parsed("".join(lines[: start - 1])) is not None:
            start -= 1
    return start


def _parsed(text: str) -> Any:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _body(text: str, old: Data, new: Data) -> str:
    if same(old, new):
        return text
    document = tomlkit.parse(text)
    _merge(document, old, new)
    return document.as_string()


def _merge(table: Any, old: Data, new: Data) -> None:
    for key, value in new.items():
        if key not in old:
            table[key] = tomlkit.value(spelled(value))
        elif isinstance(value, dict) and value and not isinstance(table[key], tomlkit.items.InlineTable):
            _merge(table[key], old[key], value)  # it is written with dotted keys
        elif not same(old[key], value):
            table[key] = tomlkit.value(respelled(table[key], old[key], value))
    for key in old.keys() - new.keys():
        del table[key]


def _is_headed(value: Any) -> bool:
    """Whether it can be written under headers."""
    return isinstance(value, dict) or bool(isinstance(value, list) and value and all(type(v) is dict for v in value))


def _in_order(groups: list[list[_Section]]) -> list[list[_Section]]:
    """The groups swap places in the file, if they stand there in another order."""
    firsts = [min(section.rank for section in group) for group in groups if group]
    if firsts == sorted(firsts):
        return groups
    ranks = iter(sorted(section.rank for group in groups for section in group))
    return [[replace(it, rank=next(ranks)) for it in sorted(group, key=lambda it: it.rank)] for group in groups]


def _rank_of(key: str, keys: tuple[str, ...], siblings: dict[str, list[_Section]], parent: float) -> float:
    """A new table goes after those that usually come before it."""
    names = list(siblings)
    before = names[: names.index(key)] if keys else [it for it in names if _usual_place(it) < _usual_place(key)]
    ranks = [section.rank for name in before for section in siblings[name]]
    return max(ranks, default=parent) if keys else max(ranks, default=parent) + 1 / 64


def _usual_place(key: str) -> int:
    return _USUAL_ORDER.index(key) if key in _USUAL_ORDER else len(_USUAL_ORDER)


def _renamed(header: str, keys: tuple[str, ...]) -> str:
    if not (parts := _HEADER.fullmatch(header)):
        return header
    plain = f"{parts[1]}{_dotted(keys)}{parts[2]}"
    return header if _parsed(plain) == _parsed(header) else plain


def _dotted(keys: tuple[str, ...]) -> str:
    return ".".join(map(spelled_key, keys))

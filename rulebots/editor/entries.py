"""One entry of a rule list, as a scene writes it, and its settings down through every combinator."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rulebots.core.errors import InputError
from rulebots.editor.build import Build
from rulebots.editor.data import Data, put
from rulebots.editor.knobs import Knob, Span
from rulebots.editor.palette import rule_choices
from rulebots.editor.prompt import Choice
from rulebots.files.schema import SWITCHED_OFF
from rulebots.files.settings import holds_rules, mentions, settings_of, takes_route
from rulebots.rules.roaming import Place
from rulebots.rules.transitions import Transition
from rulebots.rules.zones import Zone

Entry = str | Data
Set = Callable[[Any], object]


def table_of(entry: Entry) -> Data:
    return {"rule": entry} if isinstance(entry, str) else entry


def title_of(entry: Entry) -> str:
    return str(table_of(entry)["rule"]).rpartition(":")[2]


def summary_of(entry: Entry) -> str:
    """Its settings in a few words."""
    return ", ".join(_words(value) for key, value in table_of(entry).items() if key not in ("rule", SWITCHED_OFF))


def _words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if isinstance(value, dict):
        return title_of(value) if "rule" in value else ", ".join(value)
    return str(value).rpartition(":")[2]


def is_on(entry: Entry) -> bool:
    return not table_of(entry).get(SWITCHED_OFF)


def with_setting(entry: Entry, key: str, value: Any) -> Entry:
    table: Data = put(table_of(entry), (key,), value)
    return table if len(table) > 1 else str(table["rule"])


def new_entry(build: Build, name: str, part: Entry = "Wander") -> Entry:
    """With something for each setting that it needs. A combinator is made around `part`."""
    entry: Entry = name
    for key, parameter in _settings(build, name).items():
        if parameter.default is parameter.empty:
            entry = with_setting(entry, key, _first_value(build, title_of(name), parameter, part))
    return entry


def wraps(build: Build, name: str) -> bool:
    return any(holds_rules(it) and it.default is it.empty for it in _settings(build, name).values())


def _settings(build: Build, name: str) -> dict[str, inspect.Parameter]:
    return settings_of(rule) if isinstance(rule := build.rulebook.named(name), type) else {}


def _first_value(build: Build, title: str, parameter: inspect.Parameter, part: Entry) -> Any:
    annotation, layout = parameter.annotation, build.layout
    if holds_rules(parameter):
        if mentions(annotation, dict, Mapping):
            return {"start": [part]}
        part = {"rule": "Scored", "part": part, "score": 1} if title == "Best" else part
        return [part] if _is_list(parameter) else part
    if takes_route(annotation) or mentions(annotation, Zone):
        what, names = ("route", layout.routes) if takes_route(annotation) else ("zone", layout.zones)
        if not names:
            raise InputError(f"{title} needs a {what}. Draw one in the set-up first")
        return [*names][-1]
    if mentions(annotation, Place):
        return [*layout.places][-1] if layout.places else [0, 0]
    return False if annotation is bool else "start" if mentions(annotation, str) else 1


def _is_list(parameter: inspect.Parameter) -> bool:
    return parameter.kind is parameter.VAR_POSITIONAL or mentions(parameter.annotation, list, tuple, Sequence)


def setting_knobs(build: Build, entry: Entry, set_entry: Set, depth: int = 0) -> Iterator[Knob]:
    def set_key(key: str, default: Any, value: Any) -> None:
        set_entry(with_setting(entry, key, None if value == default else value))

    table = table_of(entry)
    for key, parameter in _settings(build, table["rule"]).items():
        default = None if parameter.default is parameter.empty else parameter.default
        set_it, value = partial(set_key, key, default), table.get(key, default)
        if holds_rules(parameter) and not mentions(parameter.annotation, Transition):
            yield from _part_knobs(build, key, value or [] * _is_list(parameter), set_it, depth)
        elif key in table or isinstance(value, bool | int | float | str | None):
            knob = Knob(key, value, set_it, depth=depth, is_given=key in table)
            yield _fitted(build, knob, parameter.annotation, default)


def _part_knobs(build: Build, label: str, parts: Any, set_parts: Set, depth: int) -> Iterator[Knob]:
    def set_one(key: str | int, part: Any) -> None:
        set_parts(put(parts, (key,), part))

    def choose(name: str | None) -> None:
        set_parts(name and new_entry(build, name))

    def add(name: str | None) -> None:
        set_parts([*parts, new_entry(build, name)] if name else parts)

    rules = partial(rule_choices, build)
    if isinstance(parts, list):
        for index, part in enumerate(parts):
            yield from _part_knobs(build, f"{label} {index + 1}", part, partial(set_one, index), depth)
        yield Knob(label, "add", add, choices=rules, takes_text=False, depth=depth, is_given=False)
    elif isinstance(parts, dict) and "rule" not in parts:
        for name, listed in parts.items():
            yield from _part_knobs(build, name, listed, partial(set_one, name), depth)
    else:
        choices = partial(_with_none, rules)
        yield Knob(label, title_of(parts), choose, choices=choices, takes_text=False, depth=depth)
        yield from setting_knobs(build, parts, set_parts, depth + 1)


def _with_none(rules: Callable[[], list[Choice]]) -> list[Choice]:
    return [*rules(), Choice("none", "", "Take this part away.")]


def _fitted(build: Build, knob: Knob, annotation: object, default: Any) -> Knob:
    """With the slider or the choices that suit it."""
    layout = build.layout
    if takes_route(annotation):
        return _choosing(knob, layout.routes, "A route, or a list such as [[0, 0], [5, 5]].")
    if mentions(annotation, Place):
        return _choosing(knob, layout.places, "A place or a zone, or a point such as [0, 5].")
    if mentions(annotation, Zone):
        return _choosing(knob, layout.zones, "A zone.")
    if type(knob.value) in (int, float) or (knob.value is None and mentions(annotation, int, float)):
        is_whole = mentions(annotation, int) and not mentions(annotation, float)
        is_share = isinstance(default, float) and 0 < default < 1 and knob.label != "seconds"
        return knob._replace(span=Span(0, 1, 0.01) if is_share else Span.around(default or 0, is_whole))
    return knob


def _choosing(knob: Knob, names: Mapping[str, object], hint: str) -> Knob:
    return knob._replace(choices=lambda: [Choice(name, name) for name in names], hint=hint)

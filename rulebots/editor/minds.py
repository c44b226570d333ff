"""Editing a kind: its list of rules, their settings, its stats and its sprite."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from rulebots.combat.stats import DEFAULTS
from rulebots.core.errors import InputError
from rulebots.editor import entries, sources
from rulebots.editor.data import Data, got, put
from rulebots.editor.draft import Draft
from rulebots.editor.entries import Entry
from rulebots.editor.knobs import Knob, Span
from rulebots.editor.palette import doc_of, image_choices, kind_choices
from rulebots.editor.prompt import Choice
from rulebots.files.art_schema import Sprite
from rulebots.files.problems import Place, shown
from rulebots.files.schema import SWITCHED_OFF, Kind
from rulebots.frame.sheet import ANIMATIONS
from rulebots.lab.variant import entry_of
from rulebots.rules.kinds import STOCK_KINDS

TABS = ("Rules", "Stats", "Sprite")
_SPANS = {
    "max_health": Span(0.5, 50, 0.5),
    "sight": Span(0, 40, 0.5),
    "view_angle": Span(0, 360, 5),
    "reach": Span(0, 15, 0.1),
    "armour": Span(0, 5, 0.1),
    "regeneration": Span(0, 5, 0.1),
    "learning": Span(0, 5, 0.1),
    "fps": Span(1, 30, 1),
    "width": Span(0.2, 5, 0.1),
    "tint": Span(0, 1, 0.05),
}


class Minds:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.kind = kind_choices(draft.build)[0].name
        self.tab = TABS[0]
        self.lifted: tuple[int, int] | None = None
        """The row of a rule that is being dragged, and the row that it is over."""
        self._row: int | None = None

    def show(self, kind: str) -> None:
        self.kind, self._row = kind, None

    def next_tab(self) -> None:
        self.tab = TABS[(TABS.index(self.tab) + 1) % len(TABS)]

    def copy(self, name: str) -> None:
        """A new kind, which starts as this one is."""
        if (name := name.strip()) in [choice.name for choice in kind_choices(self.draft.build)]:
            raise InputError(f"there is a kind named {shown(name)} already")
        like = self.draft.build.world.factory.shape_of(self.kind)
        table = ({"like": like} if like else {}) | got(self.draft.data, ("kinds", self.kind), {})
        self.draft.edit("adding a kind", put(self.draft.data, ("kinds", name), table | {"rules": self.rules}))
        self.show(name)

    # Its rules

    @property
    def rules(self) -> list[Entry]:
        """As the scene lists them, or else as it would have to."""
        listed: list[Entry] | None = got(self.draft.data, ("kinds", self.kind, "rules"))
        if listed is None:
            tables = map(entry_of, self.draft.build.world.factory.kind(self.kind).rules)
            return [table if len(table) > 1 else table["rule"] for table in tables]
        return listed

    @property
    def row(self) -> int | None:
        """Of the rule that is selected."""
        return self._row if self._row in range(len(self.rules)) else None

    def select(self, row: int | None) -> None:
        self._row = row

    def drop(self, row: int) -> None:
        """The end of a drag, or else of a click."""
        lifted, self.lifted = self.lifted, None
        if lifted:
            self.move(*lifted)
        else:
            self.select(None if row == self.row else row)

    def move(self, row: int, to: int) -> None:
        rules = [*self.rules]
        rules.insert(to := min(max(to, 0), len(rules) - 1), rules.pop(row))
        self._list("moving a rule", rules)
        self._row = to

    def shift(self, by: int) -> None:
        self.move(self._selected, self._selected + by)

    def switch(self, row: int | None = None) -> None:
        entry = self.rules[row := self._selected if row is None else row]
        self._set_entry(
            "switching a rule", row, entries.with_setting(entry, SWITCHED_OFF, entries.is_on(entry) or None)
        )

    def remove(self) -> None:
        self._set_entry("removing a rule", self._selected, None)
        self._row = None

    def add(self, name: str) -> None:
        """Above the selected rule, or else below `Die`. A combinator takes the selected one in."""
        build, rules, row = self.draft.build, [*self.rules], self.row
        if row is not None and entries.wraps(build, name) and entries.is_on(rules[row]):
            rules[row] = entries.new_entry(build, name, rules[row])
        else:
            row = int([*map(entries.title_of, rules[:1])] == ["Die"]) if row is None else row
            rules.insert(row, entries.new_entry(build, name))
        self._list("adding a rule", rules)
        self._row, self.tab = row, TABS[0]

    def write_rule(self, name: str) -> None:
        self.add(sources.write_rule(self.draft.path.parent, name))

    def open_source(self) -> str:
        """Returns where it is."""
        file, line = sources.place_of(self._named(self.rules[self._selected]))
        sources.open_in_editor(file, line)
        return f"{file.name}, line {line}"

    def doc(self, row: int) -> str:
        try:
            return doc_of(self._named(self.rules[row]))
        except InputError as error:  # one that is switched off has not been loaded
            return str(error)

    def setting_knobs(self, row: int) -> list[Knob]:
        with suppress(InputError):
            set_entry = partial(self._set_entry, "changing a setting", row)
            return [*entries.setting_knobs(self.draft.build, self.rules[row], set_entry)]
        return []

    @property
    def _selected(self) -> int:
        if self.row is None:
            raise InputError("select a rule first")
        return self.row

    def _named(self, entry: Entry) -> object:
        return self.draft.build.rulebook.named(entries.table_of(entry)["rule"])

    def _set_entry(self, deed: str, row: int, entry: Entry | None) -> None:
        self._list(deed, put(self.rules, (row,), entry))

    def _list(self, deed: str, rules: list[Entry]) -> None:
        if rules != self.rules:
            data, like = self.draft.data, ("kinds", self.kind, "like")
            if data.get("version") == 1 and self.kind in STOCK_KINDS and got(data, (*like[:2], "rules")) is None:
                data = put(data, like, got(data, like, self.kind))  # or listing rules would make it a plain fighter
            self.draft.edit(deed, put(data, ("kinds", self.kind, "rules"), rules))

    # Its stats and its sprite

    def stat_knobs(self) -> Iterator[Knob]:
        world, written = self.draft.build.world, got(self.draft.data, ("kinds", self.kind), {})
        usual = {name: field.blank for name, field in world.table.fields.items() if field.stat} | DEFAULTS
        stats = usual | dict(world.factory.kind(self.kind).stats)
        for name in (name for name in Kind.model_fields if name in usual):
            is_flag = bool in get_args(Kind.model_fields[name].annotation)
            span = None if is_flag else _SPANS.get(name) or Span.around(usual[name])
            value, set_it = bool(stats[name]) if is_flag else float(stats[name]), partial(self._set, (name,))
            yield Knob(name.replace("_", " "), value, set_it, span, is_given=name in written)
        for name, value in written.get("stats", {}).items():
            span = Span.around(got(self.draft.target.data, ("kinds", self.kind, "stats", name), 0))
            yield Knob(name, value, partial(self._set, ("stats", name)), span)

    def sprite_knobs(self) -> Iterator[Knob]:
        written = got(self.draft.data, ("kinds", self.kind, "sprite"), {})
        sprite: Data = {"image": written} if isinstance(written, str) else written

        def set_key(key: str, value: Any) -> None:
            if key == "cell" and isinstance(value, str):
                sides = [int(it) if it.isdecimal() else it for it in value.replace("x", " ").replace(",", " ").split()]
                value = sides[0] if len(sides) == 1 else sides
            if key in ANIMATIONS and isinstance(value, str) and value.isdecimal():
                value = int(value)
            table = put(sprite, (key,), None if value == Sprite.model_fields[key].default else value)
            self._set(("sprite",), table.get("image") if len(table) == 1 or "image" not in table else table)

        def knob(key: str, hint: str = "", **details: Any) -> Knob:
            value = sprite.get(key, None if key in (*ANIMATIONS, "image") else Sprite.model_fields[key].default)
            span = None if isinstance(value, str) else _SPANS.get(key)
            return Knob(key, value, partial(set_key, key), span, hint=hint, is_given=key in sprite, **details)

        def text(key: str, hint: str) -> Knob:
            return (it := knob(key, hint))._replace(value=it.text)

        hint = "One of the images beside the scene, or a path from there."
        yield knob("image", hint, choices=partial(image_choices, self.draft.build))
        if sprite:
            yield text("cell", "For a sheet: the size of one picture in pixels, such as 32 or 32x48.")
            for name in ANIMATIONS if "cell" in sprite else ():
                yield text(name, "Cells are counted row by row from 0. Write a run, such as 4-7.")
            ways = get_args(Sprite.model_fields["faces"].annotation)
            yield from map(knob, ("fps", "width", "tint", "upright"))
            yield knob("faces", choices=lambda: [Choice(way, way) for way in ways], takes_text=False)

    def _set(self, place: Place, value: Any) -> None:
        self.draft.edit(f"changing {place[-1]}", put(self.draft.data, ("kinds", self.kind, *place), value))

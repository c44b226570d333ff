"""Rule lists as the user has arranged them, with the rules that are switched off."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rulebots.core.rule import IRule, name_of
from rulebots.engine.snapshot import Rules
from rulebots.workbench.changes import Edit
from rulebots.world.factory import CharacterFactory
from rulebots.world.kinds import Kind


class Entry(NamedTuple):
    rule: IRule[Any]
    on: bool = True

    @property
    def name(self) -> str:
        return name_of(self.rule)


class Lineups:
    def __init__(self, factory: CharacterFactory, kinds: Sequence[str]) -> None:
        self._factory = factory
        self._arranged: dict[tuple[object, ...], list[Entry]] = {}
        self._written = {kind: factory.kind(kind).rules for kind in kinds}
        """Each kind's list as its scene last gave it."""

    def of(self, kind: str, rules: Rules) -> list[Entry]:
        return list(self._arranged.get((kind, *map(id, rules)), map(Entry, rules)))

    def arrange(self, kind: str, old: Rules, lineup: list[Entry], definition: Kind | None = None) -> Edit:
        new = tuple(entry.rule for entry in lineup if entry.on)
        self._arranged[kind, *map(id, new)] = lineup
        return Edit(kind, old, new, definition)

    def reload(self, kinds: Mapping[str, Kind]) -> Iterator[Edit]:
        """The user's order and switches stay, unless the scene now lists other rules for that kind."""
        for name, kind in kinds.items():
            old = self._factory.kind(name).rules
            written, self._written[name] = self._written.get(name, old), kind.rules
            lineup = list(map(Entry, kind.rules))
            if list(map(name_of, written)) == list(map(name_of, kind.rules)):
                heirs = dict(zip(map(id, written), kind.rules, strict=True))
                lineup = [Entry(heirs.get(id(rule), rule), on) for rule, on in self.of(name, old)]
            yield self.arrange(name, old, lineup, kind)

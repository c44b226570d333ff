"""Rule lists as the user has arranged them, with the rules that are switched off."""

from collections.abc import Iterator, Mapping, Sequence

from rulebots.core.rule import name_of
from rulebots.engine.snapshot import Rules
from rulebots.workbench.changes import Edit
from rulebots.world.arrangements import Entry
from rulebots.world.kinds import Kind
from rulebots.world.world import World


class Lineups:
    def __init__(self, world: World, kinds: Sequence[str]) -> None:
        self._factory, self._arrangements, self._written = world.factory, world.arrangements, world.arrangements.written
        for kind in kinds:
            self._written.setdefault(kind, world.factory.kind(kind).rules)

    def of(self, kind: str, rules: Rules) -> list[Entry]:
        return self._arrangements.lineup(kind, rules)

    def arrange(self, kind: str, old: Rules, lineup: list[Entry], definition: Kind | None = None) -> Edit:
        return Edit(kind, old, self._arrangements.arrange(kind, lineup), definition)

    def reload(self, kinds: Mapping[str, Kind], as_given: bool = False) -> Iterator[Edit]:
        """The user's order and switches stay, unless the scene now lists other rules for that kind."""
        for name, kind in kinds.items():
            old = self._factory.kind(name).rules
            written, self._written[name] = self._written.get(name, old), kind.rules
            lineup = list(map(Entry, kind.rules))
            if not as_given and list(map(name_of, written)) == list(map(name_of, kind.rules)):
                heirs = dict(zip(map(id, written), kind.rules, strict=True))
                lineup = [Entry(heirs.get(id(rule), rule), on) for rule, on in self.of(name, old)]
            yield self.arrange(name, old, lineup, kind)

"""The rules that the user has moved or switched off, and the pieces taken over, as JSON."""

from collections.abc import Sequence
from typing import Any

from rulebots.core.rule import IRule
from rulebots.files.saved_part import rules_at
from rulebots.files.saved_rules import RuleWriter
from rulebots.files.schema import Section
from rulebots.world.arrangements import Entry
from rulebots.world.world import World


class _Lineup(Section):
    kind: str
    rules: list[int]
    off: list[int]
    """Places in `rules`."""


class SavedArrangements(Section):
    lineups: list[_Lineup] = []  # noqa: RUF012 - pydantic copies it
    written: dict[str, list[int]] = {}  # noqa: RUF012
    taken_over: list[int] = []  # noqa: RUF012
    given_back: list[int] = []  # noqa: RUF012

    def restore(self, world: World, rules: Sequence[IRule[Any]]) -> None:
        arrangements = world.arrangements
        for lineup in self.lineups:
            listed = enumerate(rules_at(lineup.rules, rules))
            arrangements.arrange(lineup.kind, [Entry(rule, place not in lineup.off) for place, rule in listed])
        arrangements.written |= {kind: rules_at(places, rules) for kind, places in self.written.items()}
        arrangements.by_hand |= dict.fromkeys(self.taken_over, True) | dict.fromkeys(self.given_back, False)


def write_arrangements(world: World, writer: RuleWriter) -> dict[str, Any]:
    arrangements, kinds = world.arrangements, world.table.kind_names
    in_use = [rules for part in world.parts for rules in part.runner.lists().values()]
    in_use += [world.factory.kind(kind).rules for kind in kinds]
    lists = {tuple(map(id, rules)): rules for rules in in_use}.values()
    lineups = [(kind, arrangements.lineup(kind, rules)) for kind in kinds for rules in lists]
    return {
        "lineups": [
            {"kind": kind, "rules": [writer.number_of(entry.rule) for entry in lineup], "off": off}
            for kind, lineup in lineups
            if (off := [place for place, entry in enumerate(lineup) if not entry.on])
        ],
        "written": {
            kind: list(map(writer.number_of, rules))
            for kind, rules in arrangements.written.items()
            if list(map(id, rules)) != list(map(id, world.factory.kind(kind).rules))
        },
        "taken_over": [id for id, by_hand in arrangements.by_hand.items() if by_hand],
        "given_back": [id for id, by_hand in arrangements.by_hand.items() if not by_hand],
    }

"""What the user has arranged by hand around a battle. A save holds it, and a rewind leaves it be."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulebots.core.rule import IRule, name_of
from rulebots.engine.snapshot import Rules


class Entry(NamedTuple):
    rule: IRule[Any]
    on: bool = True

    @property
    def name(self) -> str:
        return name_of(self.rule)


@dataclass
class Arrangements:
    written: dict[str, Rules] = field(default_factory=dict)
    """Each arranged kind's list as its scene last gave it."""
    by_hand: dict[int, bool] = field(default_factory=dict)
    """In a turn-based battle, the ids of the pieces that have been taken over, or given back."""
    _lineups: dict[tuple[object, ...], list[Entry]] = field(default_factory=dict)

    def lineup(self, kind: str, rules: Rules) -> list[Entry]:
        """A list, with the rules that have been switched off in their places."""
        return list(self._lineups.get((kind, *map(id, rules)), map(Entry, rules)))

    def arrange(self, kind: str, lineup: list[Entry]) -> Rules:
        """Returns the rules that are on."""
        rules = tuple(entry.rule for entry in lineup if entry.on)
        self._lineups[kind, *map(id, rules)] = lineup
        return rules

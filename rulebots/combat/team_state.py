"""Typed state that a team shares. Each member changes a copy, and the changes are merged when the tick ends."""

import dataclasses
from typing import Any, TypeVar

import numpy as np

from rulebots.combat.health import HealthColumns, Living
from rulebots.compiler.twins import fail, view
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.fields import NOBODY, family, value
from rulebots.engine.handle import Handle
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.state.access import Opened, lend, open_state, opened_once, put_run
from rulebots.engine.state.pool import add_run
from rulebots.engine.state.schema import BY_MARK, Schema

S = TypeVar("S")
_ABSENT = object()


class TeamStateColumns(HealthColumns, asleep="team_states"):
    team_states = value(int)
    team_state = family(int, pooled=True, cells=MAX_TEAMS + 1)
    proposed = family(int, pooled=True, wiped=True)
    """Each fighter's copy, if it has changed that."""

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.open_family("team_state", "team_state")
        self.open_family("proposed", "proposed")


@view
class _Copy:
    __slots__ = ("slot",)

    def __init__(self, slot: int) -> None:
        self.slot = slot

    def start(self, table: TeamStateColumns, schema: Schema) -> int:
        shared = table.team_state[schema.title][table.team[self.slot] + 1]
        return table.proposed[schema.title][self.slot] or shared

    def take(self, table: TeamStateColumns, opened: Opened, start: int, words: list[int]) -> None:
        if opened.differs(table, start, words):
            put_run(table, table.proposed[opened.schema.title], self.slot, opened.schema, words)


@view
class _Shared(_Copy):
    """As the tick began, whoever looks."""

    __slots__ = ()

    def start(self, table: TeamStateColumns, schema: Schema) -> int:
        return table.team_state[schema.title][table.team[self.slot] + 1]

    def take(self, table: TeamStateColumns, opened: Opened, start: int, words: list[int]) -> None:
        if opened.differs(table, start, words):
            fail("it changed a team's {} through another character; use me.team_state", opened.schema.shape.field)


class _Lent:
    def __init__(self, team: int) -> None:
        self.team = team

    def start(self, table: TeamStateColumns, schema: Schema) -> int:
        return table.team_state[schema.title][self.team + 1]

    def take(self, table: TeamStateColumns, opened: Opened, start: int, words: list[int]) -> None:
        if opened.differs(table, start, words):
            put_run(table, table.team_state[opened.schema.title], self.team + 1, opened.schema, words)
            table.version += 1


class SharingState(Living):
    __slots__ = ()
    _table: TeamStateColumns

    def team_state(self, cls: type[S]) -> S:
        """Its team's instance of a dataclass, as the tick began but for its own changes."""
        table, slot = self._table, self._slot
        if table.acting == NOBODY:
            made: S = lend(table, _Lent, self.team, cls)
        else:
            made = (
                opened_once(table, _Copy(slot), cls) if slot == table.acting else open_state(table, _Shared(slot), cls)
            )
        return made


def merge_copies(table: TeamStateColumns) -> None:
    for title in table.proposed:
        copies, shared = table.array(f"proposed.{title}"), table.team_state[title]
        writers = np.flatnonzero(copies)
        for team in np.unique(table.array("team")[writers]).tolist() if len(writers) else ():
            starts = copies[writers[table.array("team")[writers] == team]].tolist()
            if len(starts) == 1:
                shared[team + 1] = starts[0]
                continue
            schema = BY_MARK[title, table.state_pool[starts[0] + 1]]
            before, *changed = (schema.read(table, start, schema.cls) for start in (shared[team + 1], *starts))
            shared[team + 1] = add_run(table, schema.words(_merged(before, changed)))
        copies[:] = 0


def _merged(before: Any, copies: list[Any]) -> Any:
    """Changes to different fields, keys or members all count. Where they clash, the first copy has its way."""
    changed = [copy for copy in copies if not _same(copy, before)]
    if len(changed) < 2 or any(type(copy) is not type(before) for copy in changed):
        return changed[0] if changed else before
    if dataclasses.is_dataclass(before):
        for name in (field.name for field in dataclasses.fields(before)):
            object.__setattr__(before, name, _merged(getattr(before, name), [getattr(copy, name) for copy in changed]))
        return before
    if isinstance(before, dict):
        edits: dict[Any, list[Any]] = {}
        for copy in changed:
            for key in [*copy, *(key for key in before if key not in copy)]:
                if not _same(copy.get(key, _ABSENT), before.get(key, _ABSENT)):
                    edits.setdefault(key, []).append(copy.get(key, _ABSENT))
        merged = before | {key: _merged(before.get(key, _ABSENT), values) for key, values in edits.items()}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if isinstance(before, set):
        return before.intersection(*changed).union(*(copy - before for copy in changed))
    if isinstance(before, list) and all(copy[: len(before)] == before for copy in changed):
        return before + [item for copy in changed for item in copy[len(before) :]]
    return changed[0]


def _same(a: Any, b: Any) -> bool:
    if dataclasses.is_dataclass(a) and type(a) is type(b):  # it may have no `==` of its own
        return all(_same(getattr(a, field.name), getattr(b, field.name)) for field in dataclasses.fields(a))
    return bool(a == b or (a != a and b != b))


TEAM_STATE = Mechanics(TeamStateColumns, SharingState, {"stats": merge_copies})

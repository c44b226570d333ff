"""A battle as CSV, for a spreadsheet or a data frame."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError
from rulebots.core.rule import name_of
from rulebots.files.outputs import writing
from rulebots.workbench.observing import RuleTurn, observing
from rulebots.world.world import World

_Write = Callable[[list[Any]], object]


@contextmanager
def writing_counts(world: World, path: Path) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each tick. A row has the living by team, and for how many each rule ran."""
    ran: Counter[str] = Counter()
    runners = [part.runner for part in world.parts]
    rules = list(dict.fromkeys(name_of(rule) for each in runners for rules in each.lists().values() for rule in rules))
    rows: list[tuple[int, list[int], list[int]]] = []  # kept until the end, since columns may yet be added

    def count(turn: RuleTurn) -> None:
        ran[name_of(turn.rule.rule)] += turn.applied

    def record() -> None:
        rules.extend([name for name in ran if name not in rules])
        rows.append((world.tick, world.survivors(), [ran[name] for name in rules]))
        ran.clear()

    with writing_csv(path) as write, ExitStack() as observers:
        for runner in runners:
            observers.enter_context(observing(runner, count))
        record()
        yield record
        teams = max(len(world.survivors()), len(world.team_names))
        write(["tick", *(f"alive: {_team(world, team)}" for team in range(teams)), *(f"rule: {n}" for n in rules)])
        for tick, alive, counts in rows:
            write([tick, *alive, *[0] * (teams - len(alive)), *counts, *[0] * (len(rules) - len(counts))])


@contextmanager
def writing_events(world: World, path: Path) -> Iterator[None]:
    """A row for each event that the world's systems announce, such as a blow or a death."""
    parts = {id(part.table): n for n, part in enumerate(world.parts)} if world.has_parts else {}
    with writing_csv(path) as write, ExitStack() as stack:

        def record(event: str, me: Any, *values: object) -> None:
            value = values[0] if len(values) == 1 else " ".join(map(str, values))
            row = [event, me.id, me.kind, _team(world, me.team), me.x, me.y, value]
            # An open world's clock moves on only after the last region has spoken.
            write([world.tick + 1, *row, parts[id(me._table)]] if parts else [world.tick, *row])

        write(["tick", "event", "id", "kind", "team", "x", "y", "value", *["region"] * bool(parts)])
        for event in dict.fromkeys(event for part in world.parts for event in part.events):
            listeners = world.table.listeners.setdefault(event, [])
            listeners.append(partial(record, event))
            stack.callback(listeners.remove, listeners[-1])
        yield


def _team(world: World, team: int) -> str:
    return "Neutral" if team < 0 else world.team_names[team] if team < len(world.team_names) else f"Team {team}"


@contextmanager
def writing_csv(path: Path) -> Iterator[_Write]:
    """Gives a function that writes a row. Text in it stays text in a spreadsheet."""
    if path.suffix.lower() in (".toml", ".py", ".save"):
        raise InputError(f"{path}: this is no name for a table. Choose one that ends in .csv")
    with writing(path) as file, ExitStack() as stack:
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # the mark tells Excel the encoding
        stack.callback(text.detach)
        writer = csv.writer(text)
        yield lambda row: writer.writerow(map(_as_text, row))


def _as_text(cell: object) -> object:
    """A spreadsheet would read "=1+1" as a formula, "007" as a number and "1-2" as a date."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell

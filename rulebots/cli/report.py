"""The result of a run, for people and for programs."""

import json
from dataclasses import asdict, is_dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.table import Table

from rulebots.cli.battle import Result
from rulebots.cli.output import console, say, table

if TYPE_CHECKING:
    from rulebots.engine.profile import RuleProfile
    from rulebots.workbench.explanation import Explanation


def print_json(result: Result, why: "Explanation | None") -> None:
    world, teams = result.world, _teams(result)
    report = {
        "title": world.title,
        "seed": world.seed,
        "ticks": world.tick,
        "teams": [name for name, _ in teams],
        "survivors": [alive for _, alive in teams],
        "winner": world.winner,
        "stopped": result.stopped,
        "digest": world.digest(),
        "seconds": result.seconds,
    }
    report |= world.reports()
    if result.profile is not None:
        report["profile"] = [asdict(row) for row in result.profile]
    if why is not None:
        report["why"] = {**vars(why), "chosen": why.chosen, "commands": why.commands}
    print(json.dumps(report, default=_plain))


def print_text(result: Result, why: "Explanation | None") -> None:
    world, played = result.world, result.played
    say(f"{world.title} (seed {world.seed}): {_verdict(result)}\n")
    teams, reports = _teams(result), world.reports()
    if world.contested or any(world.survivors()) or not reports:
        standing = table("team", "survivors", numeric=("survivors",))
        for name, alive in teams:
            standing.add_row(name, f"{alive:,}")
        console().print(standing, "")
    for name, figures in reports.items():
        listing = table(name, "")
        for label, figure in figures.items():
            listing.add_row(label.replace("_", " "), _spelled(figure))
        console().print(listing, "")
    pace = f" in {result.seconds:.2f} s, {1000 * result.seconds / played:.3f} ms a tick" if played else ""
    resumed = f", to tick {world.tick:,}" if played != world.tick else ""
    say(f"{played:,} tick{'s' * (played != 1)}{resumed}{pace}. Digest {world.digest()}")
    if result.profile:
        console().print("", _profile_table(result.profile))
    if why is not None:
        say(f"\n{why}")


def _plain(value: object) -> object:
    """A verdict as its fields, and anything else that a rule read, such as a fighter, as text."""
    is_ours = is_dataclass(value) and type(value).__module__.startswith("rulebots.")
    return vars(value) if is_ours else repr(value)


def _spelled(figure: object) -> str:
    if isinstance(figure, dict):
        return ", ".join(f"{name} {_spelled(value)}" for name, value in figure.items()) or "none"
    return f"{figure:,}" if type(figure) in (int, float) else str(figure)


def _teams(result: Result) -> list[tuple[str, int]]:
    pairs = zip_longest(result.world.team_names, result.world.survivors())
    return [(name or f"Team {number}", alive or 0) for number, (name, alive) in enumerate(pairs)]


def _verdict(result: Result) -> str:
    world = result.world
    if result.stopped == "interrupted":
        return "interrupted."
    if not world.contested and result.stopped == "limit":
        return "no battle by the tick limit. Use --ticks to play for longer or shorter."
    if not world.contested:
        return "no battle, since fewer than two teams have fighters."
    if world.winner is not None:
        return f"{_teams(result)[world.winner][0]} wins."
    if world.decided:
        return "a draw. Nobody is left."
    return "undecided at the tick limit. Use --ticks to play longer." if result.stopped == "limit" else "undecided."


def _profile_table(rows: "list[RuleProfile]") -> Table:
    listing = table("rule", "kinds", "tested", "chosen", "ms", "runs as", numeric=("tested", "chosen", "ms"))
    for row in rows:
        status = f"{row.status} ({row.handed_back:,} left to Python)" if row.handed_back else row.status
        status = status.replace(", and because ", ",\nand because ")
        counts = f"{row.tested:,}", f"{row.chosen:,}", f"{1000 * row.seconds:,.1f}"
        listing.add_row(row.rule, ", ".join(row.kinds), *counts, status)
    return listing

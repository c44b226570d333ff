"""The card that shows whose turn it is, what they can do, and the queue."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rulebots.frame import Button, Buttons, Heading, Panel, Value, team_colour
from rulebots.frame.palette import ACCENT, ALARM, DIM, FAINT, INK, NOTICE, Colour
from rulebots.frame.rows import Row
from rulebots.turns import Ability, Action
from rulebots.turns.piece import Piece
from rulebots.turns.turns import Turns

_MOST_LINES = 40
_MOST_PIPS = 5


def card(
    world: Any, turns: Turns, number: int, chosen: Ability[Piece] | None, manual: bool, last: Action | None
) -> Panel:
    """`last` is the action that ran last."""
    rows: list[Row] = []
    if me := turns.current:
        points = f"{me.points} points" if me.points > _MOST_PIPS else " ".join("\N{BLACK CIRCLE}" * me.points)
        rows.append(Value(_named(me), points, team_colour(me.team, world), NOTICE, bold=True))
        if me.is_alive and turns.is_taken_over(me):
            rows.append(Buttons([*_buttons(me, turns, chosen)], columns=2))
    rows += islice(_lines(world, turns, last), _MOST_LINES)
    remark, colour = ("manual: F steps", NOTICE) if manual else ("automatic", FAINT)
    return Panel(f"Round {number:,}", rows, remark, remark_colour=colour)


def _buttons(me: Piece, turns: Turns, chosen: Ability[Piece] | None) -> Iterator[Button]:
    for ability in (abilities := turns.abilities_of(me)):
        colour = INK if ability.can_act(me) else DIM
        yield Button(ability.name.capitalize(), ("choose", ability.name), ability is chosen, colour)
    if not abilities:
        yield Button("No abilities", colour=FAINT)
    yield Button("End turn", "end_turn", colour=NOTICE)


def _lines(world: Any, turns: Turns, last: Action | None) -> Iterator[Row]:
    yield Heading("Queue", f"{len(turns.queue):,} waiting")
    if turns.awaited:
        yield Value("Your orders: click a cell", "", NOTICE, NOTICE)
    elif last:
        yield _line(world, last, "current", ACCENT)
    for action in turns.queue:
        yield _line(world, action, "stale", ALARM) if action.is_stale else _line(world, action, "waiting", INK)
    yield Heading("Still to act")
    for piece in turns.upcoming():
        yours = piece.is_alive and turns.is_taken_over(piece)
        yield Value(
            _named(piece), "yours" * yours or "dead" * (not piece.is_alive), team_colour(piece.team, world), FAINT
        )


def _line(world: Any, action: Action, state: str, colour: Colour) -> Value:
    me = next((argument for argument in action.args if isinstance(argument, Piece)), None)
    if me is None:
        return Value(action.name, state, FAINT, colour)
    return Value(f"{_named(me)}: {action.name}", state, team_colour(me.team, world), colour)


def _named(me: Piece) -> str:
    return f"{me.kind} {me.id}"

"""The card that shows whose turn it is, what they can do, and the queue."""

import itertools
from collections.abc import Iterator
from functools import partial

from rulebots.frame.palette import ACCENT, ALARM, DIM, FAINT, INK, LIT, NOTICE, PAPER, WELL, Colour, team_colour
from rulebots.turns import Action
from rulebots.turns.piece import Piece
from rulebots.turns.turns import Turns
from rulebots.view.controls import Controls
from rulebots.view.marks import GAP, PAD, WIDTH, Box, Button, Mark, Text
from rulebots.view.systems.turns.hand import Hand

_LEFT, _ACROSS = GAP + PAD, WIDTH - 2 * PAD
_ROW, _BUTTON = 18, 26
_BELOW = 106  # pixels left for the clock
Line = tuple[str, str, Colour, Colour | None]
"""Its text, a remark, their colour, and the colour of a team."""


def card(controls: Controls, turns: Turns, hand: Hand, manual: bool, last: Action | None) -> Iterator[Mark]:
    """It takes the place of the charts. `last` is the action that ran last."""
    world, height = controls.battle.world, controls.camera.height
    bottom = height - GAP - _BELOW
    top = max(min(GAP + 68 + 40 * len(world.survivors()), bottom - 200), GAP)
    yield Box(GAP, top, WIDTH, bottom - top)
    yield Text(f"Round {world.tick + 1:,}", _LEFT, top + 22, size=13, bold=True)
    yield Text(
        "manual: F steps" if manual else "automatic", _LEFT + _ACROSS, top + 22, NOTICE if manual else FAINT, 9, "right"
    )
    top += 40
    if me := turns.current:
        yield Box(_LEFT, top + 3, 12, 12, team_colour(me.team), 3, 1)
        yield Text(_named(me), _LEFT + 20, top + 9, bold=True, room=120)
        if me.points > 5:
            yield Text(f"{me.points} points", _LEFT + _ACROSS, top + 9, NOTICE, 10, "right")
        else:
            yield from (Box(_LEFT + _ACROSS - 10 - 14 * n, top + 4, 10, 10, NOTICE, 5, 1) for n in range(me.points))
    top += 26
    if me and me.is_alive and turns.is_taken_over(me):
        buttons = list(_buttons(me, turns, hand))
        for place, (label, colour, fill, click) in enumerate(buttons):
            left, upper, width = (
                _LEFT + place % 2 * (_ACROSS // 2 + 2),
                top + place // 2 * (_BUTTON + 4),
                _ACROSS // 2 - 2,
            )
            yield Box(left, upper, width, _BUTTON, fill, 5, 1)
            yield Text(label, left + width // 2, upper + _BUTTON // 2, colour, 10, "center", room=width - 8)
            yield Button(left, upper, width, _BUTTON, click)
        top += (len(buttons) + 1) // 2 * (_BUTTON + 4) + 4
    for row, (text, remark, colour, team) in enumerate(
        itertools.islice(_lines(turns, last), max((bottom - top - 8) // _ROW, 0))
    ):
        middle = top + row * _ROW + _ROW // 2
        if team:
            yield Box(_LEFT, middle - 4, 8, 8, team, 2, 1)
        yield Text(text, _LEFT + 14 * bool(team), middle, colour, 9, bold=not team, room=_ACROSS - 60)
        yield Text(remark, _LEFT + _ACROSS, middle, colour, 8, "right")


def _buttons(me: Piece, turns: Turns, hand: Hand) -> Iterator[tuple[str, Colour, Colour, "partial[None] | None"]]:
    for ability in (abilities := turns.abilities_of(me)):
        colour = ACCENT if ability is hand.chosen else INK if ability.can_act(me) else DIM
        yield ability.name.capitalize(), colour, LIT if ability is hand.chosen else WELL, partial(hand.choose, ability)
    if not abilities:
        yield "No abilities", FAINT, PAPER, None
    yield "End turn", NOTICE, WELL, partial(hand.end_turn)


def _lines(turns: Turns, last: Action | None) -> Iterator[Line]:
    yield "Queue", f"{len(turns.queue):,} waiting", FAINT, None
    if turns.awaited:
        yield "Your orders: click a cell", "", NOTICE, NOTICE
    elif last:
        yield _line(last, "current", ACCENT)
    for action in turns.queue:
        yield _line(action, "stale", ALARM) if action.is_stale else _line(action, "waiting", INK)
    yield "", "", FAINT, None
    yield "Still to act", "", FAINT, None
    for piece in turns.upcoming():
        yours = piece.is_alive and turns.is_taken_over(piece)
        yield _named(piece), "yours" * yours or "dead" * (not piece.is_alive), FAINT, team_colour(piece.team)


def _line(action: Action, state: str, colour: Colour) -> Line:
    me = next((argument for argument in action.args if isinstance(argument, Piece)), None)
    if me is None:
        return action.name, state, colour, FAINT
    return f"{_named(me)}: {action.name}", state, colour, team_colour(me.team)


def _named(me: Piece) -> str:
    return f"{me.kind} {me.id}"

"""Making a world turn-based."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from rulebots.core.errors import InputError, suggest
from rulebots.core.limits import MAX_MAP_SIDE, MAX_TEAMS
from rulebots.engine.system import System
from rulebots.turns.columns import MAX_POINTS, POINTS, TurnColumns
from rulebots.turns.looks.looks import TurnLooks
from rulebots.turns.piece import Piece
from rulebots.turns.rounds import close_round, plan_upkeep
from rulebots.turns.sprint import play_on
from rulebots.turns.turns import Turns
from rulebots.world.kinds import whole
from rulebots.world.terrain import TILES
from rulebots.world.world import World

OBJECTS: dict[str, dict[str, Any]] = {
    "barrel": {"max_health": 1, "explosive": 3},
    "rock": {"max_health": 1000, "anchored": 1},
    "trap": {"max_health": 1, "trap": 10},
}
SIGNS = {"o": "barrel", "@": "rock", "^": "trap"}


class Settings(NamedTuple):
    points: int
    player: int | None
    board: list[str]


def checked(settings: Mapping[str, Any]) -> Settings:
    for key in settings:
        if key not in Settings._fields:
            raise InputError(f'no setting named "{key}". {suggest(key, Settings._fields)}')
    player, board = settings.get("player"), settings.get("board", "")
    if not isinstance(board, str):
        raise InputError("board must be text, with a line for each row of cells")
    rows = board.split()
    for number, row in enumerate(rows, 1):
        if unknown := set(row) - {*TILES, *SIGNS}:
            legend = 'Use "." for open ground, "~" for slow, "#" for a wall, "o" a barrel, "@" a rock and "^" a trap'
            raise InputError(f"board, row {number}: unknown sign {min(unknown)!r}. {legend}")
        if len(row) != len(rows):
            raise InputError(
                f"board must be square, but it has {len(rows)} rows, and row {number} has {len(row)} cells"
            )
    points = whole("points", settings.get("points", POINTS), 1, MAX_POINTS)
    return Settings(points, None if player is None else whole("player", player, 0, MAX_TEAMS - 1), rows)


def load(settings: Mapping[str, Any]) -> System:
    return System(
        TurnColumns,
        Piece,
        kernels=(play_on, plan_upkeep, close_round),
        events={"damage": TurnColumns.heard_blows},
        start=functools.partial(_start, checked(settings)),
        play=lambda world: world.systems["turns"].finish_round(),
        looks=TurnLooks,
    )


def _start(settings: Settings, world: World) -> Turns:
    if world.size % 1 or world.size > MAX_MAP_SIDE:
        raise InputError(f"with turns, size counts cells: a whole number up to {MAX_MAP_SIDE:,}, not {world.size:g}")
    if settings.board and len(settings.board) != world.size:
        raise InputError(
            f"the board is {len(settings.board)} cells a side, but size is {world.size:g}. Make them equal"
        )
    if others := [*(world.options["systems"].keys() - {"turns"}), *["collisions"] * world.options["collisions"]]:
        raise InputError(f"turns cannot be combined with {min(others)}, which works in real time")
    table = cast(TurnColumns, world.table)
    table.usual_points = settings.points
    table.fit_board()
    for kind, stats in OBJECTS.items():
        world.factory.provide(kind, [], speed=0, damage=0, **stats)
    world.factory.provide("grenadier", None, bombs=1)
    _set_up(world, settings.board)
    return Turns(world, settings.player)


def _set_up(world: World, rows: list[str]) -> None:
    if any(set(row) & {"#", "~"} for row in rows):
        world.terrain.lay([row.translate(dict.fromkeys(map(ord, SIGNS), ".")) for row in rows])
    edge = (world.size - 1) / 2
    for down, row in enumerate(rows):
        for across, sign in enumerate(row):
            if sign in SIGNS:
                world.factory.create(-1, (across - edge, edge - down), kind=SIGNS[sign])

"""Making a world turn-based."""

from collections.abc import Mapping
from typing import Any, cast

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.systems import Mechanics, System
from rulebots.systems.plugins import rules_in
from rulebots.turns import rules as stock
from rulebots.turns.columns import TurnColumns
from rulebots.turns.looks.looks import TurnLooks
from rulebots.turns.piece import Piece
from rulebots.turns.rounds import close_round, plan_upkeep
from rulebots.turns.section import SIGNS, Settings, checked
from rulebots.turns.sprint import play_on
from rulebots.turns.turns import Turns
from rulebots.world.world import World

OBJECTS: dict[str, dict[str, Any]] = {
    "barrel": {"max_health": 1, "explosive": 3},
    "rock": {"max_health": 1000, "anchored": 1},
    "trap": {"max_health": 1, "trap": 10},
}


class TurnSystem(System):
    name = "turns"
    looks = TurnLooks
    rules = rules_in(stock)

    @classmethod
    def check(cls, settings: Mapping[str, Any]) -> None:
        checked(settings)

    def mechanics(self) -> Mechanics:
        return Mechanics(
            TurnColumns,
            Piece,
            kernels=(play_on, plan_upkeep, close_round),
            events={"damage": TurnColumns.heard_blows},
            play=lambda: self._turns.finish_round(),
        )

    def attach(self) -> Turns:
        self._turns = _start(checked(self.settings), self.world)
        return self._turns


def _start(settings: Settings, world: World) -> Turns:
    if world.arena.side("a board") % 1 or world.size > MAX_MAP_SIDE:
        raise InputError(f"with turns, size counts cells: a whole number up to {MAX_MAP_SIDE:,}, not {world.size:g}")
    if settings.board and len(settings.board) != world.size:
        raise InputError(
            f"the board is {len(settings.board)} cells a side, but size is {world.size:g}. Make them equal"
        )
    in_real_time = [name for name, each in zip(world.plugins, world.plugins.mechanics, strict=True) if each.resolvers]
    if others := [*in_real_time, *["collisions"] * world.options["collisions"]]:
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

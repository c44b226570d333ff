"""What a scene's [turns] section may say."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulebots.core.errors import InputError, suggest
from rulebots.core.limits import MAX_TEAMS
from rulebots.turns.columns import MAX_POINTS, POINTS
from rulebots.world.kinds import whole
from rulebots.world.terrain import TILES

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

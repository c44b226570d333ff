"""A small capture the flag, drawn by the looks that docs/reference/looks.md shows."""

import re
from pathlib import Path
from unittest.mock import patch

from rulebots import InputError, Vec, World
from rulebots.engine.fields import value
from rulebots.engine.system import System
from rulebots.engine.table import Table

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "looks.md"
exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1], shown := {"__name__": __name__})
FlagLooks = shown["FlagLooks"]


class FlagColumns(Table):
    flag_x = value(float, saved=True)
    flag_y = value(float, saved=True)


class Flags:
    scores = (2, 1234)

    def __init__(self, world):
        self.world = world
        self.return_flags()

    @property
    def flags(self):
        return [Vec(self.world.table.flag_x, self.world.table.flag_y), Vec(4, 0)]

    @property
    def carriers(self):
        return [me for me in self.world.characters if me.team == 1]

    def return_flags(self):
        self.move_flag(0, -4, 0)

    def move_flag(self, team, x, y):
        if team:
            raise InputError("only the first flag moves")
        self.world.table.flag_x, self.world.table.flag_y = x, y


def flag_world(looks=FlagLooks):
    with patch("rulebots.world.world.load_system", return_value=System(FlagColumns, start=Flags, looks=looks)):
        return World(size=12, compile=False, systems={"flags": {}})

"""A small capture the flag, drawn by the looks that docs/reference/looks.md shows."""

import re
from pathlib import Path

from rulebots import InputError, System, Vec, World
from rulebots.systems import shared

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "looks.md"
exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1], shown := {"__name__": __name__})
FlagLooks = shown["FlagLooks"]


class Flags(System):
    scores = (2, 1234)
    first_flag = shared(Vec, (-4, 0))

    @property
    def flags(self):
        return [self.first_flag, Vec(4, 0)]

    @property
    def carriers(self):
        return [me for me in self.world.characters if me.team == 1]

    def return_flags(self):
        self.move_flag(0, -4, 0)

    def move_flag(self, team, x, y):
        if team:
            raise InputError("only the first flag moves")
        self.first_flag = x, y


def flag_world(looks=FlagLooks):
    return World(size=12, compile=False, systems=[type("Flags", (Flags,), {"looks": looks})])

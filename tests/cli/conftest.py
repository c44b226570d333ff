from typing import NamedTuple

import pytest

from rulebots.cli import main

SCENE = """
title = "[bold]Odd[/oops] :smile:"
[kinds.fighter]
rules = ["mine.py:Mine"]
[[teams]]
name = "[red]"
spawn = [{}]
[[teams]]
spawn = [{}]
"""

RULE = """import signal
class Mine:
    def can_execute(self, me):
        return me.team == 0 and me.tick == 3
    def execute(self, me):
        {}
"""


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def rulebots(capsys):
    def rulebots(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return Outcome(exit.value.code, *capsys.readouterr())

    return rulebots


@pytest.fixture
def scene_that(tmp_path):
    """A stalemate in which one fighter runs this line on the fourth tick."""

    def scene_that(line):
        (tmp_path / "mine.py").write_text(RULE.format(line))
        (tmp_path / "odd.toml").write_text(SCENE)
        return str(tmp_path / "odd.toml")

    return scene_that

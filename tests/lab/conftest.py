import pytest

from rulebots.jobs.executor import LocalExecutor

FLEE = """
from rulebots import Rule

class Flee(Rule):
    def __init__(self, below: float = 2):
        self.below = below

    def can_execute(self, me):
        return me.has_enemy and me.health < self.below

    def execute(self, me):
        me.move_away_from(me.enemy)
"""


@pytest.fixture(scope="package")
def executor():
    with LocalExecutor(2) as executor:
        yield executor


@pytest.fixture
def scene(tmp_path, monkeypatch):
    """Writes a short battle in the current folder: three heroes on the left, three fighters on the right."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flee.py").write_text(FLEE)

    def write(hero="", name="scene.toml", top=""):
        (tmp_path / name).write_text(f"""
            size = 6
            teams = [
                {{ name = "Blue", spawn = [{{ kind = "hero", count = 3, area = [-3, -3, -1, 3] }}] }},
                {{ name = "Orange", spawn = [{{ count = 3, area = [1, -3, 3, 3] }}] }},
            ]
            {top}
            [kinds.fighter]
            cooldown = 0.1
            [kinds.hero]
            cooldown = 0.1
            {hero}
        """)
        return name

    return write

"""An open world that saves itself takes what was edited while it was closed."""

import pytest

from rulebots import save
from rulebots.core.errors import InputError
from rulebots.files.autosave import carry_on
from rulebots.workbench import Workbench
from tests.regions.worlds import scene

GRID = """
map = "plains forest"
[regions.biomes.forest]
spawn = [{ team = "Blue", kind = "archer" }]
"""
FOLK = """
[kinds.rover]
speed = 2
rules = ["Die", "mine.py:Note", "Wander"]
[[teams]]
name = "Blue"
spawn = [{ kind = "rover", count = 2 }]
"""
NOTE = """
class Note:
    passive = True
    def __init__(self, what=1):
        self.what = what
    def can_execute(self, me):
        return True
    def execute(self, me):
        me.memory["note"] = self.what
"""


@pytest.fixture
def reopen(tmp_path, monkeypatch):
    """Play, close, edit and open again. Gives the workbenches from before and after."""
    monkeypatch.setenv("RULEBOTS_SAVES", str(tmp_path))

    def opened(folk, note, grid):
        (tmp_path / "mine.py").write_text(note)
        return Workbench(carry_on(str(scene(tmp_path, grid, folk)), compile=False))

    def edit(folk=FOLK, note=NOTE, grid=GRID):
        before = opened(FOLK, NOTE, GRID)
        before.step(10)
        save(before.world, before.world.autosave_to)
        return before, opened(folk, note, grid)

    return edit


def everyone(bench, kind):
    return [me for region in bench.world.parts for me in region.characters if me.kind == kind]


def test_with_no_edit_it_goes_on_exactly(reopen):
    before, after = reopen(grid=f"autosave = 5{GRID}")
    assert after.news == "Resumed where you left off. Start with --fresh for a new world"
    before.step(30)
    after.step(30)
    assert after.world.digest() == before.world.digest()


@pytest.mark.parametrize(
    "edit",
    [
        {"folk": FOLK.replace('"mine.py:Note"', '{ rule = "mine.py:Note", what = 2 }')},
        {"note": NOTE.replace("what=1", "what=2")},
        {"note": NOTE.replace("= self.what", "= 2")},
        {"folk": FOLK.replace("Note", "Jot"), "note": NOTE.replace("Note", "Jot").replace("what=1", "what=2")},
    ],
)
def test_every_region_takes_an_edited_rule(reopen, edit):
    before, after = reopen(**edit)
    assert "with the kinds and rules as they are now" in after.news
    assert [me.position for me in everyone(after, "rover")] == [me.position for me in everyone(before, "rover")]
    after.step()
    assert (after.world.tick, [me.memory["note"] for me in everyone(after, "rover")]) == (11, [2] * 4)


def test_it_takes_stats_places_and_a_stock_kind_that_only_a_far_region_has(reopen):
    more = '[places]\nwell = [1, 2]\n[kinds.archer]\nspeed = 4\nrules = ["mine.py:Note"]'
    _, after = reopen(FOLK.replace("speed = 2", "speed = 3") + more)
    after.step()
    (archer,) = everyone(after, "archer")
    assert ({me.speed for me in everyone(after, "rover")}, archer.speed, archer.memory["note"]) == ({3}, 4, 1)
    assert [region.places["well"] for region in after.world.parts] == [(1, 2)] * 2


def test_it_names_what_takes_a_new_world_and_a_reset_gives_one(reopen):
    before, after = reopen(FOLK.replace("[[teams]]", '[[teams]]\nname = "Red"\n[[teams]]'))
    assert after.news == "Resumed where you left off. Start with --fresh to change the teams and the spawns"
    assert (after.world.team_names, after.world.survivors()) == (["Blue"], [5, 0])
    after.restart()
    assert (after.world.team_names, after.world.survivors()) == (["Red", "Blue"], [0, 5])
    assert (after.world.autosave_to, after.world.resumed_from) == (before.world.autosave_to, None)


def test_a_kind_that_the_scene_has_dropped_still_needs_its_rules(reopen):
    with pytest.raises(InputError, match="needs Note, which is no longer in"):
        reopen(FOLK.replace("rover", "walker").replace("Note", "Jot"), NOTE.replace("Note", "Jot"))

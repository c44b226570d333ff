"""Small open worlds, and a rule that walks straight on."""

from rulebots import Rule, load_scene
from rulebots.files.shipped import find_scene
from tests.tools import prepared

CRAFTING = f"[crafting]\nrecipes = '{find_scene('stone-age').parent / 'recipes' / 'stone_age.toml'}'"
ROVERS = """
[kinds.rover]
sight = 3
speed = 6
rules = ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy", "Search", "Wander"]
[[teams]]
name = "Blue"
spawn = [{ kind = "rover", count = 3 }]
[[teams]]
name = "Orange"
spawn = [{ kind = "rover", count = 2 }]
"""


class March(Rule):
    def __init__(self, right=1.0, up=0.0):
        self.right, self.up = right, up

    def can_execute(self, me):
        return me.is_alive

    def execute(self, me):
        me.move_towards((me.x + self.right, me.y + self.up))


def scene(folder, regions='grid = 3\nmap = ["plains"]', rest="", size=10):
    path = folder / "world.toml"
    path.write_text(f"size = {size}\n[regions]\n{regions}\n{rest}")
    return path


def open_world(folder, *arguments, compile=False, seed=None, **keywords):
    return load_scene(scene(folder, *arguments, **keywords), compile=compile, seed=seed)


def backlog_once_compiled(name):
    """A task for a worker, whose later worlds then find their machine code ready."""
    return prepared(load_scene(name)).backlog()


def ids(world):
    return sorted(me.id for region in world.parts for me in region.characters)

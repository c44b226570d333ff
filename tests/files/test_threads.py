from concurrent.futures import ThreadPoolExecutor

from rulebots import load_scene

RULE = """
import time
from rulebots import Rule
time.sleep(0.002)
import shared

class {name}(Rule):
    kept = shared.kept
    def can_execute(self, me):
        return False
    def execute(self, me):
        pass
"""


def test_threads_that_load_one_folder_each_get_modules_of_their_own(tmp_path):
    (tmp_path / "shared.py").write_text("import time\ntime.sleep(0.002)\nkept = []\n")
    for name in "AB":
        (tmp_path / f"{name.lower()}.py").write_text(RULE.format(name=name))
    scene = tmp_path / "scene.toml"
    scene.write_text('[kinds.it]\nrules = ["a.py:A", "b.py:B"]\n[[teams]]\nspawn = [{ kind = "it" }]\n')
    with ThreadPoolExecutor(4) as pool:
        worlds = list(pool.map(lambda _: load_scene(scene, compile=False), range(12)))
    lists = [world.actors[0].rules for world in worlds]
    assert all(a.kept is b.kept for a, b in lists)
    assert len({id(a.kept) for a, _ in lists}) == 12

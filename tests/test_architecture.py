"""The architecture page's system is added as the page says, to a copy of the package."""

import shutil
import subprocess
import sys

from tests.test_docs import ROOT, examples

SCENE = """
[camp]
[kinds.camper]
rules = ["Rest"]
[[teams]]
spawn = [{ kind = "camper", health = 1 }]
"""
PROGRAM = """
from rulebots import load_scene, save, why

world = load_scene("camp.toml", compile=False)
world.step(90)
save(world, "camp.save")
world = load_scene("camp.save", compile=False)
world.step(30)
print(world.characters[0].rested, round(world.characters[0].health, 6), why(world, 0).chosen)
"""


def test_a_system_needs_only_its_package_and_its_name(tmp_path):
    package = tmp_path / "rulebots"
    shutil.copytree(ROOT / "rulebots", package)
    (package / "camp").mkdir()
    for path, text in examples(ROOT / "docs" / "internals" / "architecture.md"):
        (package / path).write_text(text, encoding="utf-8")
    optional = package / "world" / "optional.py"
    optional.write_text(
        optional.read_text(encoding="utf-8").replace('("turns",', '("camp", "turns",'), encoding="utf-8"
    )
    (tmp_path / "camp.toml").write_text(SCENE)
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("120 2.0 Rest\n", "")

import os
import subprocess
import sys

import numpy as np
from PIL import Image

SCENE = """
size = [16, 8]
kinds.flag = { rules = [], sprite = { image = "flag.png", width = 2, tint = "mask.png", upright = true } }
kinds.arrow = { rules = [], sprite = { image = "flag.png", width = 2, tint = 0 } }
[[teams]]
color = "#ff00ff"
spawn = [{ kind = "flag", position = [-4, 0] }, { kind = "arrow", position = [4, 0] }, { position = [0, 0] }]
"""
DRAW = """
import math, sys
from pathlib import Path
from rulebots import load_scene
from rulebots.view import recording

for name, size in (("near", "[16, 8]"), ("far", "[160, 80]")):
    Path("scene.toml").write_text(sys.argv[1].replace("[16, 8]", size))
    world = load_scene("scene.toml", compile=False)
    world.table.write(slice(2), {"face_x": [-1, 0], "face_y": [0, 1]})
    with recording(world, Path(f"{name}.png")):
        pass
"""


def test_sprites_are_dyed_mirrored_and_turned_and_from_afar_are_shapes(tmp_path, display):
    Image.fromarray(np.uint8([[(0, 255, 0), (255, 255, 255)]]).repeat(4, 0).repeat(4, 1)).save(tmp_path / "flag.png")
    Image.fromarray(np.uint8([[0, 255]]).repeat(4, 0).repeat(4, 1)).save(tmp_path / "mask.png")
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    subprocess.run([sys.executable, "-c", DRAW, SCENE], cwd=tmp_path, env=env, check=True, timeout=100)
    near, far = (np.asarray(Image.open(tmp_path / f"{name}.png"))[:, 280:] for name in ("near", "far"))

    def box(colour, side):
        """Its left, right and bottom, in units, on one side of the arena."""
        down, across = np.nonzero((near == colour).all(axis=2) & (side * (np.arange(near.shape[1]) - middle) > 0))
        return np.round((np.array([across.min() - middle, across.max() - middle, 360 - down.max()])) / unit).tolist()

    green = np.nonzero((near == (0, 255, 0)).all(axis=2))[1]
    unit = np.ptp(green) / 8.5
    middle = green.min() + 4 * unit
    assert 50 < unit < 70  # a wide arena gets a wide picture
    assert box((0, 255, 0), -1)[:2] == [-4, -3] and box((255, 0, 255), -1)[0] == -5
    assert (box((0, 255, 0), 1)[2], box((255, 255, 255), 1)[2]) == (-1, 0)
    assert not (far == (0, 255, 0)).all(axis=2).any() and (far[..., 0] > 200 + far[..., 1].astype(int)).any()

import shutil
import struct
import time
import zlib

import numpy as np
import pytest
from PIL import Image

from rulebots import InputError, load_scene, save
from rulebots.frame import Fighters, Painter, Viewer
from rulebots.frame.palette import TEAM_COLOURS
from rulebots.workbench import Workbench

SHEET = '{ image = "imp.png", cell = 4, idle = 0, walk = "1-2", attack = [3, 4], die = "5-7", fps = 30 }'


def scene(folder, sprite=SHEET, color='"red"', more=""):
    """Cell n of its sheet has 10 n for its red."""
    cells = np.full((8, 16, 4), 255, np.uint8)
    cells[..., 0] = np.kron(10 * np.arange(8).reshape(2, 4), np.ones((4, 4)))
    Image.fromarray(cells).save(folder / "imp.png")
    spawn = 'spawn = [{{ kind = "imp", position = [{}, 0] }}]\n'
    teams = f"[[teams]]\ncolor = {color}\n{spawn.format(-2)}[[teams]]\n{spawn.format(2)}"
    (path := folder / "imps.toml").write_text(f"[kinds.imp]\nmax_health = 2\nsprite = {sprite}\n{more}\n{teams}")
    return path


def sheet_in(world):
    frame = world.frame()
    return frame.sheets[frame.kinds.index("imp")]


def test_a_fighter_stands_walks_strikes_and_dies(tmp_path):
    world, shown = load_scene(scene(tmp_path), compile=False), []
    painter, sheet = Painter(Viewer(world)), sheet_in(world)
    for _ in range(180):
        frame = painter.frame()
        everyone = Fighters.joined([frame.fighters, frame.fallen])
        shown.append(sheet.cells[sheet.cells_of(everyone, frame.tick)[0], 0, 0, 0] // 10)
        world.step()
        painter.ticked()
    story = "".join(str(cell) for cell, before in zip(shown, [None, *shown], strict=False) if cell != before)
    assert story.startswith(("01212", "02121")) and "340" in story and story.endswith("567")


def test_art_changes_no_battle(tmp_path):
    dressed = load_scene(path := scene(tmp_path), compile=False)
    path.write_text(path.read_text().replace(f"sprite = {SHEET}", "").replace('color = "red"', ""))
    plain = load_scene(path, compile=False)
    for world in (dressed, plain):
        world.frame(), world.step(90)
    assert dressed.digest() == plain.digest()


@pytest.mark.parametrize("color", ['"#ff0000"', '" Red "', "[255, 0, 0]", '"#F00"'])
def test_a_team_names_its_colour(tmp_path, color):
    assert load_scene(scene(tmp_path, color=color), compile=False).frame().team_colours[0] == (255, 0, 0)


def test_a_team_that_names_none_keeps_clear_of_one_that_has(tmp_path):
    colours = load_scene(scene(tmp_path, color='"orange"'), compile=False).frame().team_colours
    assert colours[:2] == ((255, 165, 0), TEAM_COLOURS[0])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"color": '"bleu"'}, r'teams\[0\]: color must be such as "orange"'),
        ({"sprite": "3"}, "kinds.imp.sprite: must be the name of an image"),
        ({"sprite": '{ image = "imp.png", walk = "1-3" }'}, 'needs the key "cell"'),
        ({"sprite": '{ image = "imp.png", cell = 4, wlak = 1 }'}, 'Did you mean "walk"'),
        ({"sprite": '{ image = "imp.png", cell = 4, die = "0-999999" }'}, "sprite.die: has more than 256 cells"),
    ],
)
def test_a_mistake_in_the_scene_is_named(tmp_path, keys, message):
    with pytest.raises(InputError, match=message):
        load_scene(scene(tmp_path, **keys), compile=False)


def claiming(side):
    """A PNG's header alone."""
    chunks = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0), b"IDAT"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.rename(path.with_name("Imp.png")), 'no such image. Did you mean "Imp.png"?'),
        (lambda path: path.write_text("hello"), "is damaged, or is not PNG"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "cannot be read"),
        (lambda path: Image.new("RGB", (8, 8)).save(path), "is 8 by 8 pixels, which is 4 cells"),
        *[(lambda path, side=side: path.write_bytes(claiming(side)), "is too large") for side in (9000, 10_000, 10**6)],
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bad_image_is_named_once_and_the_shape_stands_in_until_it_is_mended(tmp_path, capsys, spoil, cause):
    path = scene(tmp_path)
    spoil(tmp_path / "imp.png")
    world = load_scene(path, compile=False)
    assert sheet_in(world) is None and sheet_in(world) is None
    assert capsys.readouterr().err.count(f'The kind "imp" keeps its plain shape. {tmp_path / "imp.png"}: {cause}') == 1
    scene(tmp_path)
    assert sheet_in(world).cells.shape == (8, 4, 4, 4)


@pytest.mark.parametrize(
    ("mode", "name"),
    [("P", "a.png"), ("LA", "a.png"), ("I;16", "a.png"), ("L", "a.GIF"), ("RGB", "a.bmp"), ("CMYK", "a.jpg")],
)
def test_an_image_is_read_however_it_was_saved(tmp_path, mode, name):
    grey = Image.new("I;16", (6, 4), 128 * 257) if mode == "I;16" else Image.new("L", (6, 4), 128).convert(mode)
    grey.save(tmp_path / name)
    cells = sheet_in(load_scene(scene(tmp_path, f'"{name}"'), compile=False)).cells
    assert cells.shape == (1, 4, 6, 4) and np.allclose(cells, (128, 128, 128, 255), atol=2)


@pytest.mark.parametrize(("faces", "nose"), [("right", (2, 1)), ("up", (1, 0)), ("left", (0, 1)), ("down", (1, 2))])
def test_whichever_way_it_faces_its_mask_dyes_its_nose(tmp_path, faces, nose):
    (mask := Image.new("L", (3, 3))).putpixel(nose, 255)
    mask.save(tmp_path / "mask.png"), Image.new("RGB", (3, 3), "white").save(tmp_path / "egg.png")
    path = scene(tmp_path, f'{{ image = "egg.png", tint = "mask.png", faces = "{faces}" }}')
    (cell,) = sheet_in(load_scene(path, compile=False)).tinted((9, 99, 199))
    assert cell[1].tolist() == [[255] * 4, [255] * 4, [9, 99, 199, 255]]


def test_a_save_keeps_its_art_when_it_moves_with_its_folder(tmp_path):
    (folder := tmp_path / "game").mkdir()
    save(load_scene(scene(folder), compile=False), folder / "a.save")
    (folder / "imps.toml").unlink()
    shutil.move(folder, moved := tmp_path / "elsewhere")
    world = load_scene(moved / "a.save", compile=False)
    assert (world.frame().team_colours[0], sheet_in(world).die) == ((255, 0, 0), (5, 6, 7))


def test_an_edit_of_the_scene_shows_in_the_running_battle(tmp_path):
    world = load_scene(path := scene(tmp_path), compile=False)
    painter = Painter(Viewer(world))
    with Workbench(world, live=True) as bench:
        bench.step(5)
        path.write_text(path.read_text().replace("red", "lime").replace("fps = 30", "fps = 5"))
        deadline = time.monotonic() + 10
        while not (news := bench.poll()) and time.monotonic() < deadline:
            time.sleep(0.02)
    frame = painter.frame()
    assert (news, frame.tick, frame.team_colours[0], sheet_in(world).fps) == ("Reloaded", 5, (0, 255, 0), 5)

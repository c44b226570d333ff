import json
import random

import numpy as np
import pytest
from PIL import Image

from rulebots import load_scene
from rulebots.files.images import image_of
from rulebots.files.tiled_picture import MapPicture
from rulebots.frame import Painter, Sprite, Viewer
from rulebots.frame.camera import Camera

TILES = np.random.default_rng(0).integers(1, 256, (4, 4, 4, 4), np.uint8) | np.array([0, 0, 0, 255], np.uint8)


def mapped(folder, *layers, size=""):
    """A scene whose map has four tiles of noise, with a margin and spacing. The last is a wall."""
    sheet = Image.new("RGBA", (13, 13))
    for number, tile in enumerate(TILES):
        sheet.paste(Image.fromarray(tile), (2 + number % 2 * 5, 2 + number // 2 * 5))
    sheet.save(folder / "tiles.png")
    cell, (height, width) = {"tilewidth": 4, "tileheight": 4}, np.shape(layers[0]["data"])
    tileset = {"firstgid": 1, "image": "tiles.png", "margin": 2, "spacing": 1, "tiles": [{"id": 3, "type": "wall"}]}
    tileset["tiles"].append({"id": 0, "type": "open"})
    flat = [layer | ({"data": np.ravel(layer["data"]).tolist()} if "data" in layer else {}) for layer in layers]
    document = {"width": width, "height": height, "tilesets": [tileset | cell], "layers": flat, **cell}
    document["orientation"] = "orthogonal"
    (folder / "map.tmj").write_text(json.dumps(document))
    (folder / "scene.toml").write_text(f'{size}\n[terrain]\nmap = "map.tmj"')
    return load_scene(folder / "scene.toml", compile=False)


def patches(frame, name="combat.map"):
    shapes = [shape for layer in frame.layers if layer.name == name for shape in layer.shapes]
    return [(*shape.rows[0, :3].tolist(), np.asarray(image_of(frame.pictures[shape.name]))) for shape in shapes]


def test_every_tile_lies_in_its_cell_however_it_is_flipped(tmp_path):
    chance = random.Random(1)
    data = [[chance.randint(1, 3) | chance.randrange(8) << 29 for _ in range(9)] for _ in range(7)]
    ((*_, image),) = patches(mapped(tmp_path, {"data": data}).frame())
    for row, column in np.ndindex(7, 9):
        tile = TILES[(number := data[row][column]) % 8 - 1]
        tile = tile.swapaxes(0, 1) if number >> 29 & 1 else tile  # Tiled's order: diagonally, across, and then down
        tile = tile[:: -1 if number >> 30 & 1 else 1, :: -1 if number >> 31 else 1]
        assert (image[4 * row : 4 * row + 4, 4 * column : 4 * column + 4] == tile).all()


@pytest.mark.parametrize("size", ["", "size = 12", "size = [6, 3]", "size = [12, 6]"])
def test_a_walls_tile_lies_on_the_wall_and_gives_way_when_that_is_painted_over(tmp_path, size):
    world = mapped(tmp_path, {"data": [[1] * 6, [1] * 6, [1, 4, 1, 1, 1, 1]]}, size=size)
    ((x, y, width, image),) = patches(world.frame())
    wall = x - 1.5 * width / 6, y - width / 6
    assert (image[8:, 4:8] == TILES[3]).all() and not world.terrain.has_room(2 * wall)
    assert world.terrain.paint(*wall, 1)
    ((*_, image),) = patches(world.frame())
    assert np.argwhere(image[::4, ::4, 3] == 0).tolist() == [[2, 1]]


def test_layers_are_hidden_faded_tinted_or_drawn_over_the_fighters(tmp_path):
    above = [{"name": "above", "type": "bool", "value": True}]
    frame = mapped(
        tmp_path,
        {"data": [[1, 1, 1]]},
        {"data": [[2, 0, 0]], "visible": False},
        {"data": [[0, 2, 0]], "opacity": 0.5, "tintcolor": "#ff0000"},
        {"objects": [{"gid": 3, "x": 8, "y": 4, "width": 4, "height": 4}]},
        {"data": [[0, 0, 2]], "properties": above},
    ).frame()
    ((*_, image),), ((*_, roofs),) = patches(frame), patches(frame, "combat.roofs")
    assert (image[:, :4] == TILES[0]).all() and (image[:, 8:] == TILES[2]).all()
    assert np.allclose(image[:, 4:8], TILES[0] / 2 + TILES[1] * (0.5, 0, 0, 0.5), atol=2)
    assert (roofs[:, 8:] == TILES[1]).all() and not roofs[:, :8].any() and frame.layers[-1].depth == "above"


def test_any_part_is_painted_as_it_is_in_the_whole(tmp_path):
    chance = np.random.default_rng(2)
    mapped(tmp_path, {"data": chance.integers(0, 4, (9, 9))}, {"data": chance.integers(0, 2, (9, 9)), "offsetx": 1})
    picture = MapPicture(tmp_path / "map.tmj", lambda path: path)
    whole = picture.paint(False, 0, 0, 9, 9, 4)
    for left, top, columns, rows in chance.integers(1, 5, (10, 4)).tolist():
        part = whole[4 * top : 4 * (top + rows), 4 * left : 4 * (left + columns)]
        assert (picture.paint(False, left, top, columns, rows, 4) == part).all()


def test_a_large_map_is_coarse_from_afar_and_close_up_only_what_is_in_view(tmp_path):
    world = mapped(tmp_path, {"data": np.ones((600, 600), int)})
    painter = Painter(Viewer(world, camera := Camera(world.arena, 640, 480)))
    assert [(width, len(image)) for _, _, width, image in patches(painter.frame())] == [(600, 600)]
    camera.zoom_by(30)
    assert [(x, y, width, len(image)) for x, y, width, image in patches(painter.frame())] == [(84, -84, 256, 1024)]
    version = painter.frame().layers[1].version
    camera.pan(50, 0)
    assert painter.frame().layers[1].version == version


def test_without_its_image_a_map_has_the_plain_walls(tmp_path, capsys):
    world = mapped(tmp_path, {"data": [[1, 4]]})
    (tmp_path / "tiles.png").unlink()
    layers = world.frame().layers
    assert not any(isinstance(shape, Sprite) for layer in layers for shape in layer.shapes)
    assert layers[0].shapes[0].cells[0].tolist() == [1, 0]
    assert f"{tmp_path / 'tiles.png'}: no such image" in capsys.readouterr().err

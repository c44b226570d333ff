"""What is drawn in Tiled, and the ground and boxes that come of it. Cells are 16 pixels."""

import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from rulebots.files.tiled import read_tiled
from rulebots.files.tiled_shapes import Rasteriser, Shape

SAVED = Path(__file__).with_name("saved")
MIRRORED, DIAGONAL = 1 << 31, 1 << 29
CORNER = "#......."


def picture(ground):
    return " ".join("".join({0: "#", 0.5: "~", 1: "."}[cell] for cell in row) for row in ground[::-1])


@pytest.mark.parametrize(
    ("name", "rows", "boxes"),
    [
        ("empty_image_layer_in_group.saved.tmx", [CORNER], {}),
        ("unset_colour.tmx", [CORNER], {"camp": [[2, 5, 3, 6]]}),
        ("old_no_object_id.tmx", [CORNER], {"camp": [[2, 4, 6, 6]]}),
        ("old_no_tilecount.tmx", [CORNER], {}),
        ("zero_height.saved.tmx", [CORNER], {"line": [[2, 6, 6, 6]]}),
        ("object_alignment.tmx", [CORNER], {"camp": [[4, 2, 6, 4]]}),
        ("template_resized_json.saved.tmj", [CORNER], {"camp": [[2, 2, 6, 6]]}),
        ("speed_capital.tmx", ["#~......"], {}),
        ("walls_object_layer_only.tmx", ["........", "........", "..####.."], {}),
    ],
)
def test_maps_as_people_saved_them(name, rows, boxes):
    found = read_tiled(SAVED / name)
    assert (picture(found.ground).split(), found.boxes) == (rows + ["........"] * (8 - len(rows)), boxes)


def collides(id, shape):
    return f'<tile id="{id}"><objectgroup><object {shape}</object></objectgroup></tile>'


TILESETS = f"""
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="6">
  <tile id="0" type="wall"/>
  {collides(1, 'x="6" y="12" width="4" height="4">')}
  {collides(2, 'type="slow" width="16" height="16">')}
  {collides(3, 'x="8" y="8"><point/>')}
  <tile id="4"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
</tileset>
<tileset firstgid="7" tilewidth="32" tileheight="32" tilecount="1">{collides(0, 'width="32" height="16">')}</tileset>
<tileset firstgid="8" class="slow" objectalignment="center" tilecount="1"><tileoffset x="16"/></tileset>
"""


def tiles(*gids, layer=""):
    """From the left of the middle row."""
    data = [0] * 4 + [*gids, 0, 0, 0, 0][:4] + [0] * 4
    return f'<layer {layer} width="4" height="3"><data encoding="csv">{str(data)[1:-1]}</data></layer>'


def thing(attributes, inside="", layer='name="Walls"'):
    return f"<objectgroup {layer}><object {attributes}>{inside}</object></objectgroup>"


def speed(value):
    return f'<properties><property name="speed" value="{value}"/></properties>'


@pytest.fixture
def read(write):
    def read(layers, more=""):
        grid = 'orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16"'
        return read_tiled(Path(write("m.tmx", f"<map {grid} {more}>{TILESETS}{layers}</map>")))

    return read


DRAWN = {
    "collision shapes": (tiles(2, 3, 4, 5), ".... #~.# ...."),
    "a layer's name before a collision shape": (tiles(2, layer='name="slow"'), ".... ~... ...."),
    "the top half of a large tile": (tiles(0, 7), ".##. .... ...."),
    "a large tile, turned": (tiles(0, 7 | DIAGONAL | MIRRORED), "..#. ..#. ...."),
    "a tileset's class": (tiles(8), ".... ~... ...."),
    "a copied layer": (tiles(6, layer='name="Collision 2"'), ".... #... ...."),
    "a moved layer": ('<group offsetx="16">' + tiles(1, 0, 0, 1, layer='offsety="-16"') + "</group>", ".#.. .... ...."),
    "a nudged layer": (tiles(1, layer='offsetx="8" offsety="-3"'), ".... #... ...."),
    "a loosely drawn box": (thing('x="14" y="17" width="35" height="14"'), ".... .##. ...."),
    "a thin box": (thing('x="28" width="4" height="48"'), ".#.. .#.. .#.."),
    "a box with no height": (thing('y="20" width="32"'), ".... ##.. ...."),
    "a pebble": (thing('x="17" y="17" width="2" height="2"'), ".... .#.. ...."),
    "a turned box": (thing('x="32" width="32" height="16" rotation="90"'), ".#.. .#.. ...."),
    "an ellipse": (thing('width="64" height="48"', "<ellipse/>"), ".##. #### .##."),
    "a polygon": (thing("", '<polygon points="0,0 54,0 0,54"/>'), "###. ##.. #..."),
    "a line": (thing('x="2" y="6"', '<polyline points="0,0 40,0 40,40"/>'), "###. ..#. ..#."),
    "a point": (thing('x="8" y="8"', "<point/>"), ".... .... ...."),
    "a text": (thing('width="32" height="16"', "<text>Hi</text>"), ".... .... ...."),
    "an object's class": (thing('class="Slow" width="32" height="16"'), "~~.. .... ...."),
    "an object's speed": (thing('width="16" height="16"', speed("0,5"), layer=""), "~... .... ...."),
    "a monster's speed": (thing('width="16" height="16"', speed(40), layer=""), ".... .... ...."),
    "a gate in a wall": (tiles(1, 1) + thing('type="open" y="16" width="16" height="16"'), ".... .#.. ...."),
    "a wall tile as an object": (thing('gid="1" x="16" y="16"', layer=""), ".#.. .... ...."),
    "an object's collision shape": (thing('gid="7" y="32" width="64" height="32"', layer=""), "#### .... ...."),
    "a named sprite": (thing('name="hero" gid="2" y="16"', layer=""), ".... .... ...."),
    "a centred and offset tile": (thing('gid="8" x="8" y="24"', layer=""), ".... .~.. ...."),
}


@pytest.mark.parametrize(("layers", "expected"), DRAWN.values(), ids=list(DRAWN))
def test_what_is_drawn_is_the_ground(read, layers, expected):
    assert picture(read(layers).ground) == expected


def test_a_template_brings_its_own_tileset_and_yields_to_its_instance(read, write):
    write("art/t.tsj", '{"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "slow"}]}')
    write("art/bog.tx", '<template><tileset firstgid="1" source="t.tsj"/><object name="bog" gid="1"/></template>')
    changes = ('y="16"', 'y="32" name="moat" width="48"', 'y="48" name="" gid="1"')
    found = read("".join(thing(f'template="art/bog.tx" {change}', layer="") for change in changes))
    assert picture(found.ground) == "~... ~~~. #..."
    assert found.boxes == {"bog": [[0, 2, 1, 3]], "moat": [[0, 1, 3, 2]]}


@pytest.mark.parametrize(("x", "ground", "box"), [(1, ".#.. .... ....", [2, 2, 3, 3]), (-2, "#....", [4, 0, 5, 1])])
def test_an_infinite_map_keeps_its_size_until_it_outgrows_it(read, x, ground, box):
    layer = f'<layer><data encoding="csv"><chunk x="{x}" y="0" width="2" height="1">1,0</chunk></data></layer>'
    found = read(layer + thing('name="camp" x="32" width="16" height="16"', layer=""), 'infinite="1"')
    assert (picture(found.ground), found.boxes) == (ground, {"camp": [box]})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.floats(0, 360), st.floats(0, 3), st.floats(9, 11), st.sampled_from(["box", "polygon", "polyline"]))
def test_a_wall_across_the_map_has_no_gap_however_thin_or_turned(angle, thickness, middle, kind):
    wall = Shape.box(complex(60, thickness), kind).moved(-30).turned(angle).moved(complex(middle, middle))
    ground = np.ones((20, 20), bool)
    ground[Rasteriser().cells(wall, 20, 20)] = False
    side = 7j * complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    fields, _ = ndimage.label(ground)
    here, there = (fields[int(point.imag), int(point.real)] for point in (10 + 10j + side, 10 + 10j - side))
    assert 0 != here != there != 0

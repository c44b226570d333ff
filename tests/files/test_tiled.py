import base64
import gzip
import json
import struct
import zlib
from pathlib import Path

import pytest
from backports import zstd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulebots import InputError, load_scene
from rulebots.files.tiled import read_tiled

FLIPPED = 0xE0000000
TILES = [2, 1, 1, 4, 3, 0, 1, 2 | FLIPPED]
GROUND = [[0.5, 1, 1, 0], [0, 1, 1, 0.25]]

TSX = """<tileset name="t" tilewidth="16" tileheight="8" tilecount="4" columns="4">
<tile id="1" type="wall"/><tile id="2" class="Slow"/>
<tile id="3"><properties><property name="speed" type="float" value="0.25"/></properties></tile>
</tileset>"""
TSJ = {"name": "t", "tilewidth": 16, "tileheight": 8, "tilecount": 4, "columns": 4, "margin": 0, "spacing": 0}
TSJ["tiles"] = [
    {"id": 1, "type": "wall"},
    {"id": 2, "class": "Slow"},
    {"id": 3, "properties": [{"name": "speed", "type": "float", "value": 0.25}]},
]


def packed(compress, tiles=TILES):
    return base64.b64encode(compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def layer(tiles=TILES, name="land", encoding='encoding="csv"'):
    text = tiles if isinstance(tiles, str) else ",".join(map(str, tiles))
    return f'<layer name="{name}" width="4" height="2"><data {encoding}>\n{text}\n</data></layer>'


def tmx(*layers, tileset='<tileset firstgid="1" source="sets/t.tsx"/>', **changed):
    keys = {"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 8} | changed
    attributes = " ".join(f'{key}="{value}"' for key, value in keys.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>{tileset}{"".join(layers or [layer()])}</map>'


def tmj(tileset=None, objects=(), infinite=False, **changed):
    common = {"opacity": 1, "visible": True, "x": 0, "y": 0}
    land = common | {"type": "tilelayer", "name": "land", "width": 4, "height": 2, "data": TILES} | changed
    things = common | {"type": "objectgroup", "name": "things", "draworder": "topdown", "objects": objects}
    grid = {
        "orientation": "orthogonal",
        "infinite": infinite,
        "width": 4,
        "height": 2,
        "tilewidth": 16,
        "tileheight": 8,
    }
    return json.dumps(grid | {"tilesets": [{"firstgid": 1} | (tileset or TSJ)], "layers": [land, things]})


def chunk(x, y):
    return {"x": x, "y": y, "width": 4, "height": 2, "data": TILES}


def objects(*attributes, group=""):
    things = "".join(f'<object id="{id}" {text}/>' for id, text in enumerate(attributes))
    return f'<objectgroup name="things" {group}>{things}</objectgroup>'


@pytest.fixture
def load(write):
    def load(text, more=""):
        write("maps/m.tmx", text)
        return load_scene(write("a.toml", f'terrain.map = "maps/m.tmx"\n{more}'), compile=False)

    write("maps/sets/t.tsx", TSX)
    write("maps/sets/t.tsj", json.dumps(TSJ))
    return load


FORMS = {
    "csv": tmx(),
    "notepad": "\ufeff" + tmx().replace("\n", "\r\n"),
    "base64": tmx(layer(packed(bytes), encoding='encoding="base64"')),
    "zlib": tmx(layer(packed(zlib.compress), encoding='encoding="base64" compression="zlib"')),
    "gzip": tmx(layer(packed(gzip.compress), encoding='encoding="base64" compression="gzip"')),
    "zstd": tmx(layer(packed(zstd.compress), encoding='encoding="base64" compression="zstd"')),
    "xml": tmx(layer("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in TILES), encoding="")),
    "infinite": tmx(layer(f'<chunk x="-16" y="32" width="4" height="2">{str(TILES)[1:-1]}</chunk>'), infinite=1),
    "json infinite": tmj(infinite=True, chunks=[chunk(-4, -2), chunk(10**6, 0) | {"data": [0] * 8}]),
    "json from a script": tmj(data=[float(gid) for gid in TILES], width=4.0),
    "namespace": tmx(xmlns="http://mapeditor.org"),
    "json of Tiled 1.0": tmj(
        {"tiles": {"1": {"type": "wall"}}, "tileproperties": {"2": {"slow": "true"}, "3": {"speed": "0.25"}}}
    ),
    "embedded": tmx(tileset=TSX.replace("<tileset", '<tileset firstgid="1"')),
    "json tileset": tmx(tileset='<tileset firstgid="1" source="sets/t.tsj"/>'),
    "json": tmj(),
    "json zlib": tmj({"source": "sets/t.tsx"}, data=packed(zlib.compress), encoding="base64", compression="zlib"),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=list(FORMS))
def test_every_way_that_tiled_saves_a_map_gives_the_same_ground(load, text):
    world = load(text)
    assert (world.size, world.terrain.ground.tolist()) == (4, [[0] * 4, *GROUND, [0] * 4])


def test_a_layers_name_marks_its_plain_tiles_and_the_top_layer_wins(load):
    walls = f'<group name="Walls" visible="0">{layer([1, 1, 3, 0, 0, 0, 0, 0], "inner")}</group>'
    world = load(tmx(layer([1] * 8, "slow"), walls, layer([0, 1, 0, 0, 0, 0, 0, 0], "open"), layer([1] * 8, "moss")))
    assert world.terrain.ground[1:3].tolist() == [[0.5] * 4, [0, 1, 0.5, 0.5]]


def test_objects_are_places_and_areas_on_a_scaled_arena(load, write):
    write("maps/flag.tx", '<template><object name="flag" width="16" height="8"/></template>')
    things = objects(
        'name="camp" x="16" y="0" width="16" height="8"',
        'name="tile" gid="1" x="16" y="16" width="16" height="8"',
        'name="turned" rotation="90" x="32" y="0" width="16" height="32"',
        'name="over the edge" x="48" y="0" width="99" height="8"',
        'template="flag.tx" x="0" y="0"',
    )
    shifted = objects('name="point" x="16" y="8"', group='offsetx="16" offsety="0"')
    world = load(tmx(layer(), things, shifted), 'size = 8\n[[teams]]\nspawn = [{ count = 20, area = "camp" }]')
    places = {"camp": (-1, 1), "tile": (-1, -1), "turned": (-2, 0), "over the edge": (3, 1), "flag": (-3, 1)}
    assert dict(world.places) == places | {"point": (0, 0)}
    assert all(-2 <= me.x <= 0 <= me.y <= 2 for me in world.characters)
    assert [path.name for path in world.rule_files] == ["m.tmx", "t.tsx", "flag.tx"]


def test_a_json_object_is_a_place_unless_the_scene_moves_it(load):
    gate = {"id": 1, "name": "gate", "x": 16, "y": 4, "width": 0, "height": 0, "rotation": 0, "visible": True}
    world = load(tmj(objects=[gate | {"point": True}, gate | {"name": "hill"}]), "places.hill = [1, 1]")
    assert dict(world.places) == {"gate": (-1, 0.5), "hill": (1, 1)}


def zipped(text, compression="zlib"):
    return tmx(layer(text, encoding=f'encoding="base64" compression="{compression}"'))


MISTAKES = {
    "is isometric, and only orthogonal maps can be read": tmx(orientation="isometric"),
    "from tile 0, 0: is 1,000,004 by 2 tiles": tmj(infinite=True, chunks=[chunk(0, 0), chunk(10**6, 0)]),
    "more than 8,388,608 tiles": tmj(infinite=True, chunks=[chunk(0, 0) | {"width": 10**9}]),
    "has too many shapes, or too large": tmx(
        objects(f'type="wall"><polygon points="{"0,0 16383,8191 " * 5000}"/></object><object'), width=1024, height=1024
    ),
    "is 1,000,000 by 2 tiles, and the limit is 1,024": tmx(width=10**6),
    "more than 8,388,608 tiles in all": tmx(*[layer()] * 9, width=1024, height=1024),
    "tilewidth must be a whole number above 0": tmx(tilewidth=0),
    "is not a Tiled map": TSX,
    "is not valid XML: no element found: line": tmx()[:-6],
    "is not valid JSON": tmj()[:-1],
    "declares XML entities": tmx().replace("<map", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map'),
    "gone.tsx: cannot be read": tmx(tileset='<tileset firstgid="1" source="gone.tsx"/>'),
    'layer "land": unpacks to more than its 8 tiles': zipped(packed(zlib.compress, [0] * 10**5)),
    "unpacks to more": zipped(packed(lambda data: gzip.compress(data) * 2), "gzip"),
    "unpacks to more than its": zipped(packed(zstd.compress, [0] * 10**5), "zstd"),
    'is packed as "lz4"': zipped("", "lz4"),
    'layer "land": has 7 tiles, but is 4 by 2': tmx(layer(TILES[1:])),
    "the tile at 2, 1 is number 5, which is in none of the map's tilesets": tmx(layer([1] * 6 + [5, 1])),
    "not a tile's number": tmj(data=[1.5] * 8),
    'has the class "wal". Did you mean "wall"?': tmj().replace('"wall"', '"wal"'),
    "has the speed 2": tmj().replace("0.25", "2"),
    "marks nothing as ground": tmx(layer([1] * 8)),
    'x must be a number, not "nan"': tmx(objects('name="a" x="nan" y="0"')),
}


@pytest.mark.parametrize(("message", "text"), MISTAKES.items(), ids=list(MISTAKES))
def test_a_map_that_cannot_be_read_is_named_with_the_cause(load, message, text):
    with pytest.raises(InputError, match=r"^a\.toml: terrain\.map: maps.m\.tmx: ") as caught:
        load(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(("name", "message"), [("tree", "2 objects in the map are named"), ("far", "lies off the map")])
def test_an_object_that_is_no_one_place_is_refused_only_when_used(load, name, message):
    text = tmx(objects('name="tree" x="0" y="0"', 'name="tree" x="8" y="0"', 'name="far" x="0" y="99"'))
    assert dict(load(text).places) == {}
    with pytest.raises(InputError, match=rf"spawn\[0\]\.area: .*{message}"):
        load(text, f'[[teams]]\nspawn = [{{ area = "{name}" }}]')


@settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["embedded", "json"]), st.data())
def test_a_map_with_any_value_replaced_is_read_or_refused(write, form, data):
    words = FORMS[form].split(" ")
    place = data.draw(st.integers(0, len(words) - 1))
    other = data.draw(st.sampled_from(["-1", "null", '"a"', "[]", "{}", "1e999", "9" * 30]))
    words[place] = words[place].split("=")[0] + f"='{other}'" if form == "embedded" else f"{other},"
    try:
        ground = read_tiled(Path(write("m.tmx", " ".join(words)))).ground
    except InputError as error:
        assert str(error).startswith("m.tmx: ")
    else:
        assert ground.shape == (2, 4)

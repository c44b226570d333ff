from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulebots import InputError, load_scene
from rulebots.files.layout import Layout
from rulebots.files.scene_file import read_scene
from rulebots.files.shipped import find_scene
from rulebots.files.text import MAX_BYTES


def spawn(keys):
    return f"[[teams]]\nspawn = [{{ {keys} }}]"


MISTAKES = {
    "sead = 1": 'sead: no key named "sead". Did you mean "seed"?',
    "[[team]]": 'team: no key named "team". Did you mean "teams"?',
    "[kinds.a]\nsped = 1": 'kinds.a.sped: no key named "sped". Did you mean "speed"?',
    "[kinds.a]\nluck = 1": "A stat of your own goes under stats.",
    spawn("cont = 1"): 'teams[0].spawn[0].cont: no key named "cont". Did you mean "count"?',
    spawn("kind = 'figter'"): 'teams[0].spawn[0].kind: no kind named "figter". Did you mean "fighter"?',
    "seed = '1'": 'seed: must be a whole number, not "1"',
    "seed = true": "seed: must be a whole number, not true",
    "seed = -1": "seed: must be at least 0, not -1",
    "size = 0": "size: must be more than 0, not 0",
    "size = nan": "size: must be a finite number, not nan",
    "size = 1e7": "size: must be at most 1,000,000, not 10000000.0",
    "collisions = 'yes'": 'collisions: must be true or false, not "yes"',
    'title = "a\\u001b[2J"': "title: must be one line, without control characters",
    "[teams]": "teams: must be a list, not a table",
    "[kinds.'big one']\nspeed = -2": 'kinds."big one".speed: must be at least 0, not -2',
    "[kinds.a]\nstats = { mana = inf }": "kinds.a.stats.mana: must be a finite number, not inf",
    "[kinds.a]\nstats = { speed = 1 }": "kinds.a.stats.speed: is built in. Set it directly under kinds.a",
    "[kinds.a]\nstats = { kind = 1 }": "kinds.a.stats.kind: this name is taken",
    "[kinds.a]\nrules = 'Die'": 'kinds.a.rules: must be a list, not "Die"',
    "[kinds.a]\nrules = ['Die', 3]": "kinds.a.rules[1]: must be a name",
    "[kinds.a]\nrules = [{ name = 'Die' }]": 'kinds.a.rules[0]: needs the key "rule"',
    spawn("count = 1.5"): "teams[0].spawn[0].count: must be a whole number, not 1.5",
    spawn("count = 10_000_000_000"): "count: must be at most 2,000,000, not 10000000000",
    spawn("count = 1_500_000")
    + "\n"
    + spawn("count = 1_500_000"): "has 3,000,000 fighters, and the limit is 2,000,000",
    "[[teams]]\n" * 33: "teams: has 33 entries, and the limit is 32",
    spawn("area = [0, 0, 1]"): "area: must be 4 numbers, [left, bottom, right, top], but has 3",
    spawn("area = [5, 0, 1, 1]"): "area: must be [left, bottom, right, top], with the lower numbers first",
    spawn("position = [0, 16]"): "position: is outside the arena, which runs from -15 to 15",
    spawn("position = [0, 0], area = [0, 0, 1, 1]"): "teams[0].spawn[0]: has both an area and a position",
    "[terrain]": 'terrain: needs either "rows" of text or a Tiled "map"',
    "[terrain]\nrow = '.'": 'terrain.row: no key named "row". Did you mean "rows"?',
    "[terrain]\nrows = ['..', 1]": "terrain.rows[1]: must be text in quotes, not 1",
    "[terrain]\nrows = ''": "terrain.rows: the map has no tiles",
    "[terrain]\nrows = ['...', '..']": "terrain.rows: row 2 has 2 tiles, but row 1 has 3",
    "[terrain]\nrows = ['..', '.x']": "terrain.rows: row 2, column 2: unknown tile 'x'",
    f"[terrain]\nrows = '{'.' * 1025}'": "at most 1,024 a side",
    "[terrain]\nmap = 'gone.tmx'": 'terrain.map: no map "gone.tmx" in',
    "[terrain]\nrows = ['#.', '..']\n" + spawn("position = [-0.5, 0.5]"): (
        "teams[0].spawn[0]: position (-0.5, 0.5) is inside a wall"
    ),
    "terrain.rows = ['#.', '..']\n" + spawn("area = [-1, 0, 0, 1], at = 3"): "is all wall",
    "[places]\nhill = [0, 99]": "places.hill: is outside the arena",
    "places.hill = [0, 0]\n" + spawn("position = 'hil'"): 'position: no place named "hil". Did you mean "hill"?',
    "places = { hill = [0, 0] }\n" + spawn("area = 'hill'"): "For a place, write position",
    spawn("every = 2"): 'teams[0].spawn[0]: needs the key "times"',
    spawn("times = 2"): 'needs the key "every"',
    spawn("at = 2, health = 1"): "is a wave, which arrives at full health",
    "[[teams]]\nallies = ['Red']": 'teams[0].allies[0]: no team named "Red"',
    "[kinds.a]\nlike = 'archr'": 'kinds.a.like: no stock kind named "archr". Did you mean "archer"?',
    "[kinds.a]\nview_angle = 400": "kinds.a.view_angle: must be at most 360",
    "victory = 'win.py'": 'victory: must name a function in a file, as in "file.py:function"',
    "version = 3\nweather = 'rain'": "version: this scene is version 3, and this rulebots reads up to 2",
    "seed = 1\nsize = ": "is not valid TOML: Invalid value",
    "a = " + "[" * 5000: "nested too deeply",
    "seed = 0x" + "f" * 5000: "not a number that long",
}


@pytest.mark.parametrize(("text", "message"), MISTAKES.items(), ids=[text[:40] for text in MISTAKES])
def test_a_mistake_is_named_with_its_file_and_place(write, text, message):
    with pytest.raises(InputError) as caught:
        load_scene(write("ambush.toml", text), compile=False)
    assert str(caught.value).startswith("ambush.toml: ")
    assert message in str(caught.value)


def test_a_scene_saved_by_notepad(write):
    write("a.toml", '\ufefftitle = "Mêlée"\r\nseed = 4\r\n'.encode())
    scene = read_scene(Path("a.toml"))
    assert (scene.title, scene.seed) == ("Mêlée", 4)


def test_another_encoding_is_refused_with_the_remedy(write):
    write("a.toml", 'seed = 4\ntitle = "Mêlée"'.encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2 is not UTF-8 text\. Save the file as UTF-8"):
        read_scene(Path("a.toml"))


def test_a_huge_file_is_refused(write):
    write("a.toml", b"#" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="larger than 16 MiB"):
        read_scene(Path("a.toml"))


@pytest.mark.parametrize(
    ("given_name", "message"),
    [
        ("crowds", 'crowds: no such file or shipped scene. Did you mean "crowd"?'),
        ("mine/ambsh.toml", 'Did you mean "mine/ambush.toml"?'),
        ("mine", "mine: this is a folder"),
        ("x" * 5000, "no such file"),
    ],
    ids=["name", "path", "folder", "too long"],
)
def test_a_missing_scene(write, given_name, message):
    write("mine/ambush.toml", "")
    with pytest.raises(InputError) as caught:
        find_scene(given_name)
    assert message in str(caught.value)


def test_a_file_hides_a_shipped_scene_and_a_folder_does_not(write):
    write("duel", "")
    write("crowd/notes.txt", "")
    assert find_scene("duel") == Path("duel")
    assert find_scene("crowd").name == "crowd.toml"


KEYS = st.sampled_from(
    ["kinds", "teams", "spawn", "rules", "rule", "stats", "area", "count", "size", "a", '""', "rows", "at"]
)
VALUES = st.recursive(
    st.sampled_from(["1", "-1", "2.5", "nan", "true", "'a'", "''", "1979-05-27", "9" * 400]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(KEYS, inner, max_size=2).map(
            lambda table: f"{{ {', '.join(f'{key} = {value}' for key, value in table.items())} }}"
        )
    ),
    max_leaves=6,
)
PLACES = st.sampled_from(
    ["", "[terrain]", "[places]", "[kinds]", "[kinds.a]", "[kinds.a.stats]", "[[teams]]", "[[teams]]\n[[teams.spawn]]"]
)


@settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(PLACES, KEYS, VALUES)
def test_any_toml_is_a_scene_or_one_line_of_explanation(write, place, key, value):
    try:
        Layout(read_scene(Path(write("a.toml", f"{place}\n{key} = {value}"))), Path())
    except InputError as error:
        assert str(error).startswith(("a.toml: ", "terrain.", "places.", "teams["))
        assert "\n" not in str(error)

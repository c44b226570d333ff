import pytest

from rulebots import InputError, load_scene, save
from rulebots.files.shipped import shipped_scenes
from rulebots.lab.variant import Variant
from tests.tools import always, prepared

WATCH = """
[zones]
yard = [-4, -4, 4, 4]
[routes]
beat = [[-8, 9], [8, 9]]
[kinds.keeper]
rules = [{ rule = "Defend", zone = "yard" }, "FollowEnemy", "AttackEnemy"]
[kinds.sentry]
rules = [{ rule = "Wander", switched-off = true }, { rule = "Patrol", stops = "beat" }]
[kinds.post]
rules = []
[[teams]]
spawn = [{ kind = "keeper", position = [-9, 0] }, { kind = "sentry", position = [-8, 9] }]
[[teams]]
spawn = [{ kind = "post", position = [9, -9] }]
"""


def test_a_keeper_stays_in_its_zone_until_somebody_enters_and_a_sentry_walks_its_route(write):
    world = load_scene(write("watch.toml", WATCH), compile=False)
    world.step(300)
    keeper, sentry, far = world.characters
    assert keeper.is_in("yard") and not far.is_in("yard")
    assert sentry.x > 0 and sentry.y == pytest.approx(9, abs=0.5)
    intruder = world.factory.create(1, (3, 3), kind="post")
    world.step(300)
    assert intruder.health < 5 and far.health == 5


def test_zones_and_routes_compile_and_outlast_a_save(write):
    save(load_scene(write("watch.toml", WATCH), compile=False), "watch.save")
    assert load_scene("watch.save", compile=False).routes == {"beat": [(-8, 9), (8, 9)]}
    world = load_scene(write("bare.toml", WATCH.partition("[kinds")[0]))

    def note(me):
        me.memory["seen"] = me.route("beat")[-1].x + len(me.route("beat")) + me.is_in("yard")

    me, profile = world.factory.create(0, (0, 0), [always(note)]), world.profile()
    prepared(world).step()
    assert (me.memory["seen"], profile.rows()[0].compiled) == (11, True)


def test_the_lab_never_sees_a_rule_that_is_switched_off(write):
    assert Variant.read(write("watch.toml", WATCH)).kind("sentry")["rules"] == [{"rule": "Patrol", "stops": "beat"}]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('zone = "yard"', 'zone = "yarn"', r'rules\[0\].zone: no zone named "yarn". Did you mean "yard"'),
        ('stops = "beat"', 'stops = "boat"', r'rules\[1\].stops: no route named "boat". Did you mean "beat"'),
        ("[8, 9]]", "[80, 9]]", r"routes.beat\[1\]: is outside the arena"),
        ("[-4, -4, 4, 4]", "[4, -4, -4, 4]", r"zones.yard: must be \[left, bottom"),
        ("[zones]", "[terrain]\nrows = '.'\npainted = '-'\n[zones]", 'lies over a Tiled "map"'),
    ],
)
def test_mistakes_are_found_on_loading(write, old, new, message):
    with pytest.raises(InputError, match=message):
        load_scene(write("watch.toml", WATCH.replace(old, new)), compile=False)


def test_paint_lies_over_a_tiled_map(write):
    plain = f"[terrain]\nmap = '{shipped_scenes()['siege'].with_suffix('.tmx')}'\n"
    before = load_scene(write("plain.toml", plain), compile=False).terrain.ground
    rows = ["-" * 48] * 35
    after = load_scene(write("over.toml", f"{plain}painted = {[*rows, '~' + rows[0][1:]]}"), compile=False)
    assert (after.terrain.ground != before).sum() == 1 and after.terrain.ground[6, 0] == 0.5
    with pytest.raises(InputError, match=r"terrain.painted: is 2 by 1 tiles, but the map is"):
        load_scene(write("small.toml", f"{plain}painted = '-#'"), compile=False)

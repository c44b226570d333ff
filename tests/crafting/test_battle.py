"""Small situations run as Python, since each rule would take seconds to compile."""

from collections import Counter

import pytest

import rulebots
from rulebots import World, load_scene
from rulebots.core.errors import InputError, RuleError
from rulebots.crafting.columns import ITEM, X, Y
from rulebots.crafting.rules import Craft, Equip, Gather, Loot, Trade
from rulebots.rules import Die
from tests.tools import once, prepared

GEAR = {
    "wooden club": {"on": "hand", "adds": {"damage": 0.5}},
    "metal mace": {"on": "hand", "adds": {"damage": 2, "speed": -9}},
}
RULES = [Die(), Equip(), Craft(), Trade(), Loot(), Gather()]


def camp(seed=0, slots=None, scatter=(), **targets):
    kinds = {kind: {"targets": items} for kind, items in targets.items()}
    settings = {"recipes": "stone_age", "gear": GEAR, "kinds": kinds, "scatter": list(scatter), "slots": slots}
    world = World(seed, size=8, compile=False, systems={"crafting": settings})
    return world, world.systems["crafting"]


def join(world, kind, x=0, team=0, rules=RULES, pieces=()):
    fighter = world.factory.create(team, (x, 0), rules, kind)
    for item in pieces:
        world.systems["crafting"].give(fighter, item)
    return fighter


def test_a_smith_gathers_crafts_and_equips():
    world, workshop = camp(scatter=[{"count": 16}], smith=["metal mace"])
    smith, damage = join(world, "smith"), []
    for _ in range(600):
        world.step()
        damage.append(smith.damage)
    assert list(dict.fromkeys(damage)) == [1, 1.5, 3]
    assert workshop.inventory(smith) == {"flint": 1, "stone": 1, "metal mace": 1}
    assert (smith.target, smith.wears("metal mace"), len(workshop.floor.lying())) == ("", True, 12)


@pytest.mark.parametrize("seed", range(6))
def test_each_makes_for_the_nearest_piece_that_it_wants(seed):
    world, workshop = camp(seed, scatter=[{"count": 40}, {"item": "stone", "count": 9}], smith=["metal mace"])
    smiths = [join(world, "smith", x, rules=[]) for x in (-4, -1, 0.5, 4)]
    for x in (3, -3):
        workshop.place("wooden stick", (x, seed / 2))
    world.step()
    names, rows = list(workshop.book.items), workshop.floor.rows
    for slot, smith in enumerate(smiths):
        wanted = [pile for pile, row in enumerate(rows) if names[int(row[ITEM])] in workshop.plan(smith).wanted]
        wanted.sort(key=lambda pile: smith.distance_to(tuple(rows[pile, [X, Y]])))
        assert world.table.resource[slot] == next(pile for pile in wanted if pile < 49)
        assert world.table.loot[slot] == next(pile for pile in wanted if pile >= 49)


def test_of_two_who_reach_for_a_piece_the_seed_picks_one():
    winners = Counter()
    for seed in range(8):
        world, workshop = camp(seed, smith=["metal mace"])
        pair = [join(world, "smith", x) for x in (-0.5, 0.5)]
        workshop.place("flint", (0, 0))
        world.step(3)
        winners[tuple(fighter.holds("flint") for fighter in pair)] += 1
    assert set(winners) == {(1, 0), (0, 1)}


def test_the_dead_drop_their_gear_and_the_living_loot_it():
    world, _ = camp(smith=[])
    owner, heir = join(world, "smith", rules=[Equip()], pieces=["metal mace"]), join(world, "smith", 2)
    world.step(2)
    assert (owner.damage, owner.speed) == (3, 0)
    owner.health = 0
    world.step(60)
    assert (owner.damage, owner.speed, owner.holds("metal mace"), heir.damage) == (1, 2.5, 0, 3)


@pytest.mark.parametrize(
    ("team", "offer", "swapped"), [(0, "piece of metal", True), (0, "vegs", False), (1, "piece of metal", False)]
)
def test_allies_swap_only_when_both_gain(team, offer, swapped):
    world, _ = camp(smith=["metal mace"], hunter=["bone spear"])
    rules = [Trade(safe=0)]
    smith, hunter = join(world, "smith", -1, 0, rules, ["vein"]), join(world, "hunter", 1, team, rules, [offer])
    world.step(40)
    assert (smith.holds(offer), hunter.holds("vein"), smith.holds("vein")) == (swapped, swapped, not swapped)


def test_a_full_pack_gives_up_what_is_no_use():
    world, workshop = camp(slots=2, carver=["bone awl"])
    carver = join(world, "carver", pieces=["vegs", "flint"])
    workshop.place("bones", (0.5, 0))
    world.step(70)
    assert workshop.inventory(carver) == {"flint": 1, "bone awl": 1}


def test_a_rule_changes_the_target_and_drops():
    world, workshop = camp(smith=["metal mace"])
    smith = join(world, "smith", rules=[once(lambda me: (me.set_target("sling"), me.drop("vegs")))], pieces=["vegs"])
    world.step()
    assert (smith.target, smith.wants("vein"), smith.holds("vegs"), len(workshop.floor.lying())) == ("sling", 1, 0, 1)
    with pytest.raises(RuleError, match='Did you mean "sling"'):
        smith.set_target("slng")


def test_a_piece_grows_back():
    world, _ = camp(scatter=[{"item": "vegs", "count": 1, "area": [0, 0, 0, 0], "regrow": 1}], weaver=["rope"])
    weaver = join(world, "weaver")
    world.step(60)
    assert weaver.holds("vegs") == 1
    world.step(40)
    assert weaver.holds("vegs") == 2


def test_a_stat_that_is_set_gets_its_gear_back():
    world, _ = camp(smith=[])
    smith = join(world, "smith", pieces=["wooden club"])
    world.step()
    smith.damage = 10
    world.step()
    assert smith.damage == 10.5


def test_a_save_and_a_snapshot_go_on_alike(tmp_path):
    world, _ = camp(scatter=[{"count": 30, "regrow": 1}], smith=["metal mace"])
    fighters = [join(world, "smith", x) for x in range(3)]
    world.step(90)
    fighters[0].health = 0
    rulebots.save(world, tmp_path / "camp.save")
    earlier, resumed = world.snapshot(), load_scene(tmp_path / "camp.save", compile=False)
    world.step(120)
    end = world.digest()
    world.restore(earlier)
    for other in (world, resumed):
        other.step(120)
        assert other.digest() == end
    earlier.arrays["resource"][0] = 10**6
    with pytest.raises(InputError, match="damaged"):
        world.restore(earlier)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('kinds.a.rules = ["Gather"]', r"Gather works only in a scene with a \[crafting\] section"),
        ('[crafting]\nrecipes = "gone.csv"', r"crafting.recipes: .*gone.csv: no such file"),
        ("{}slot = 3", 'crafting.slot: no key named "slot". Did you mean "slots"'),
        ('{}gear.slng = {{ on = "hand" }}', 'crafting.gear.slng: no item named "slng"'),
        ('{}kinds.archr.targets = ["sling"]', 'crafting.kinds.archr: no kind named "archr"'),
        ("{}scatter = [{{ count = 1, area = [0, 0, 99, 9] }}]", r"crafting.scatter\[0\]: area .* is off the arena"),
    ],
)
def test_a_mistake_in_the_section_names_its_place(tmp_path, text, message):
    (tmp_path / "scene.toml").write_text(text.format('[crafting]\nrecipes = "stone_age"\n'))
    with pytest.raises(InputError, match=message):
        load_scene(tmp_path / "scene.toml")


def test_the_makers_win_by_crafting():
    world, unskilled = prepared(load_scene("stone-age")), prepared(load_scene("stone-age"))
    for actor in unskilled.actors:
        actor.rules = rulebots.rules.default_rules()
    assert (world.run(3600), unskilled.run(3600)) == (0, 1)


def test_compiled_rules_do_as_python_does():
    def played(compile):
        world = World(
            size=8, compile=compile, systems={"crafting": {"recipes": "stone_age", "scatter": [{"count": 40}]}}
        )
        world.factory.create_many(0, 6, rules=[Gather()])
        profile = world.profile()
        prepared(world).step(150)
        return world.digest(), [(row.compiled, row.chosen > 0) for row in profile.rows()]

    assert played(True) == (played(False)[0], [(True, True)])

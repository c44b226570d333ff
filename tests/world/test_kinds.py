"""What a kind starts from, and which rules it may have."""

import pytest

from rulebots import Rule, World, load_scene, save
from rulebots import rules as stock
from rulebots.core.errors import InputError
from rulebots.core.rule import name_of
from rulebots.crafting import rules as crafting
from rulebots.life import rules as life
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.town import rules as town
from rulebots.turns import rules as turns

OWN_RULES = 'rules = ["Die", "Shoot"]'


@pytest.fixture
def opened(tmp_path):
    def load(text):
        (tmp_path / "s.toml").write_text(text)
        return load_scene(tmp_path / "s.toml", compile=False)

    return load


def names(world, kind):
    return list(map(name_of, world.factory.kind(kind).rules))


@pytest.mark.parametrize("name", STOCK_KINDS)
def test_a_definition_changes_only_what_it_says_of_a_stock_kind(name):
    plain, world = World(compile=False), World(compile=False)
    world.factory.define(name, damage=9)
    world.factory.define(name, speed=3)
    assert world.factory.kind(name).stats == {**plain.factory.kind(name).stats, "speed": 3}
    assert names(world, name) == names(plain, name)


@pytest.mark.parametrize(
    ("version", "rest", "reach", "shoots"),
    [
        ("", "", 8, True),
        ("version = 1", "", 8, True),
        ("", OWN_RULES, 8, True),
        ("version = 1", OWN_RULES, 1, True),
        ("version = 1", f'like = "archer"\n{OWN_RULES}', 8, True),
        ("", 'like = "fighter"', 1, False),
    ],
)
def test_a_faster_archer_in_a_scene_and_in_its_save(opened, tmp_path, version, rest, reach, shoots):
    world = opened(f"{version}\n[kinds.archer]\nspeed = 3\n{rest}")
    save(world, tmp_path / "s.save")
    for each in (world, load_scene(tmp_path / "s.save", compile=False)):
        me = each.factory.create(0, kind="archer")
        assert (me.speed, me.reach, "Shoot" in names(each, "archer")) == (3, reach, shoots)


def test_a_systems_kinds_are_stock_kinds_too(opened):
    kind = opened("[turns]\n[kinds.barrel]\nmax_health = 2\n[kinds.grenadier]\nspeed = 3").factory.kind
    assert (kind("barrel").stats["explosive"], kind("barrel").rules, kind("grenadier").stats["bombs"]) == (3, (), 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[kinds.house]\nrules = ["FindEnemy"]', r"kinds.house: FindEnemy .* me.has_enemy, which only a fighter has"),
        ('[kinds.house]\nrules = ["Raid"]', "Raid .* only a fighter has"),
        ('[kinds.guard]\nrules = ["Evolve"]', "kinds.guard: Evolve .* only a house has"),
        ('[kinds.guard]\nrules = [{ rule = "Cooldown", part = "Merge", seconds = 1 }]', "Merge .* only a house has"),
        ('[kinds.guard]\nrules = ["rulebots.life.rules:Eat"]', r"me.food, which needs a \[life\] section"),
    ],
)
def test_a_rule_for_another_sort_of_actor_is_refused_as_the_scene_loads(opened, text, message):
    with pytest.raises(InputError, match=message):
        opened(f"[town]\n{text}")


def test_no_fighter_is_made_with_a_houses_rules(opened):
    factory = opened("[town]").factory
    for make in (lambda: factory.create(0, kind="house"), lambda: factory.add_wave(0, 1, kind="house", at=1)):
        with pytest.raises(InputError, match="spawn no fighter of that kind"):
            make()


def test_every_rule_of_a_system_is_refused_in_a_world_without_it():
    factory = World(compile=False).factory
    for rule in (getattr(module, name)() for module in (crafting, life, town, turns) for name in module.__all__):
        with pytest.raises(InputError, match=f"^{rule.name} cannot run"):
            factory.create(0, rules=[rule])


def is_hungry(me):
    return me.hunger > 0.5


class Peckish:
    def can_execute(self, me):
        return self.wants(me)

    def wants(self, me):
        return is_hungry(me)

    def execute(self, me):
        pass


class Careful(Peckish):
    def can_execute(self, me):
        return hasattr(me, "hunger") and self.wants(me)


def test_your_own_rules_are_judged_by_what_they_use():
    world = World(compile=False)
    for rule in (Peckish(), Rule.of(is_hungry, print), stock.When(is_hungry, stock.Wander())):
        with pytest.raises(InputError, match=r"me.hunger, which needs a \[life\] section"):
            world.factory.define("eater", [rule])
        World(compile=False, systems={"life": {}}).factory.define("eater", [rule])
    world.factory.create(0, rules=[Careful()])
    world.step()

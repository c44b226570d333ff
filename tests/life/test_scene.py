import pytest

from rulebots import World, load_scene
from rulebots.core.errors import InputError
from rulebots.crafting import rules as crafting_rules
from rulebots.crafting.crafter import Crafter
from rulebots.files.save import save
from rulebots.life import Creature, rules
from rulebots.life.columns import LifeColumns
from rulebots.systems.plugins import all_installed
from rulebots.workbench.bench import Workbench
from rulebots.workbench.changes import Retune
from tests.life.lands import creature, land
from tests.tools import prepared

VALLEY = """
size = 12
[life]
tainted_springs = 1
starve_after = 4
parch_after = 3
check_every = 2
[kinds.fighter]
max_health = 2
stats = { lifespan = 6, fertility = 20 }
rules = ["Drink", "Eat", "Scavenge", "Hunt", "Forage"]
[[teams]]
spawn = [{ count = 14 }]
[[teams]]
spawn = [{ count = 4 }]
"""


@pytest.fixture
def scene(tmp_path):
    def write(text):
        (tmp_path / "land.toml").write_text(text)
        return tmp_path / "land.toml"

    return write


def test_the_stock_rules_compile_and_live_the_same_life_as_in_python_and_after_a_save(scene, tmp_path):
    compiled, interpreted = prepared(load_scene(scene(VALLEY))), load_scene(scene(VALLEY), compile=False)
    profile = compiled.profile()
    compiled.step(400)
    interpreted.step(200)
    save(interpreted, tmp_path / "land.save")
    resumed = load_scene(tmp_path / "land.save", compile=False)
    resumed.step(200)
    assert compiled.digest() == resumed.digest()
    assert {row.rule for row in profile.rows() if row.compiled and row.chosen} == set(rules.__all__)
    assert (len(compiled.characters) > 18, compiled.systems["life"].outbreaks > 0) == (True, True)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("spring = 2", 'life.spring: no key named "spring". Did you mean "springs"?'),
        ("springs = -1", "life.springs: must be at least 0, not -1"),
        ("springs = true", "life.springs: must be a whole number, not true"),
        ("bushes = 501", "life.bushes: must be at most 500, not 501"),
        ("bushes = [[1, 2, 3]]", "life.bushes[0]: must be 2 numbers, [x, y], but has 3"),
        ("bushes = [[0, 99]]", "life.bushes[0]: the point (0.0, 99.0) is off the arena"),
        ("toll = 1", "life.toll: must be less than 1, not 1"),
        ("regrow = 0", "life.regrow: must be at least 1, not 0"),
        ("[kinds.elf]\nstats = { lifespan = -1 }", 'the lifespan of "elf" must be 0 or more, not -1'),
        ("[kinds.elf]\nstats = { fertilty = 1 }", 'Did you mean "fertility"?'),
    ],
)
def test_a_mistake_is_named(scene, section, message):
    with pytest.raises(InputError) as refusal:
        load_scene(scene(f"[life]\n{section}"))
    assert message in str(refusal.value)


def test_a_running_world_takes_new_rates_and_a_rewind_takes_them_back():
    bench = Workbench(world := land(starve_after=10))
    bench.step()
    me = creature(world, appetite=1)
    bench.step(60)
    bench.change(Retune("life", {"starve_after": 2}))
    bench.step(60)
    assert me.hunger == pytest.approx(0.6)
    bench.seek(31)
    assert me.hunger == pytest.approx(0.05)


def test_no_name_means_something_else_in_another_system():
    others = [rule.__name__ for system in all_installed() if system.name != "life" for rule in system.rules]
    assert set(crafting_rules.__all__) <= set(others)
    assert set(others).isdisjoint(rules.__all__)
    assert {name for name in vars(Creature).keys() & vars(Crafter).keys() if name[0] != "_"} == set()
    table = World(systems={"life": {}, "crafting": {"recipes": "stone_age"}}).table
    assert [name for name, field in LifeColumns.fields.items() if table.fields[name] is not field] == []

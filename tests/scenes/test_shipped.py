import pytest

from rulebots import load_scene


@pytest.mark.parametrize(("name", "fighters"), [("empty", 0), ("crowd", 1000), ("horde", 100_000)])
def test_a_scene_has_its_advertised_size(name, fighters):
    assert sum(load_scene(name).survivors()) == fighters


@pytest.mark.parametrize("name", ["skirmish", "crowd", "cowards", "heroes"])
def test_a_battle_is_won_with_every_rule_compiled_and_used(name):
    world = load_scene(name)
    world.prepare()
    profile = world.profile()
    world.run(7200)
    assert world.winner is not None
    assert {row.rule: row.status for row in profile.rows() if not row.compiled} == {}
    assert {row.rule for row in profile.rows() if row.chosen} == {row.rule for row in profile.rows()}


def test_the_duellists_kill_each_other():
    world = load_scene("duel")
    world.run(600)
    assert world.survivors() == [0, 0]


def test_the_heroes_fight_the_same_battle_in_python():
    compiled, interpreted = load_scene("heroes"), load_scene("heroes", compile=False)
    compiled.step(600)
    interpreted.step(600)
    assert compiled.digest() == interpreted.digest()

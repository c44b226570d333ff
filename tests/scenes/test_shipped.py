import pytest

from rulebots import load_scene
from tests.tools import prepared


def ready(name):
    return prepared(load_scene(name))


@pytest.mark.parametrize(("name", "fighters"), [("empty", 0), ("crowd", 1000), ("horde", 100_000)])
def test_a_scene_has_its_advertised_size(name, fighters):
    assert sum(load_scene(name).survivors()) == fighters


@pytest.mark.parametrize("name", ["skirmish", "crowd", "cowards", "heroes"])
def test_a_battle_is_won_with_every_rule_compiled_and_used(name):
    world = ready(name)
    profile = world.profile()
    world.run(7200)
    assert world.winner is not None
    assert {row.rule: row.status for row in profile.rows() if not row.compiled} == {}
    assert {row.rule for row in profile.rows() if row.chosen} == {row.rule for row in profile.rows()}


@pytest.mark.parametrize("name", ["siege", "ambush", "maze", "kiting", "king-of-the-hill", "armies"])
def test_a_tactical_scene_is_won_in_about_a_minute_with_every_rule_compiled(name):
    world = ready(name)
    profile = world.profile()
    assert world.run(90 * 60) is not None
    assert {row.rule: row.status for row in profile.rows() if not row.compiled} == {}


def test_the_archers_win_only_by_kiting():
    kiting, standing = ready("kiting"), ready("kiting")
    for actor in standing.actors:
        actor.rules = [rule for rule in actor.rules if rule.name != "Kite"]
    assert (kiting.run(3600), standing.run(3600)) == (0, 1)


def test_the_pack_wins_only_by_keeping_together_and_the_ruins_show_each_roaming_rule():
    flocking, scattered = ready("ruins"), ready("ruins")
    for actor in scattered.actors:
        actor.rules = [rule for rule in actor.rules if rule.name != "Flock"]
    profile = flocking.profile()
    assert (flocking.run(9000), scattered.run(9000)) == (0, 1)  # over ten seeds, seven wins against four
    shown = {row.rule for row in profile.rows() if row.compiled and row.chosen}
    assert shown >= {"Flock", "Wander", "TakeCover", "Commit(Flee)", "Cooldown(ThrowGrenade)"}


def test_the_ambushers_keep_still_until_the_column_is_in_the_marsh_and_then_win():
    world = ready("ambush")
    while not world.teams.memory(1)["alarm"] and world.tick < 3600:
        assert all(me.health == me.max_health for me in world.characters)
        world.step()
    assert sum(me.distance_to(world.places["marsh"]) < 4 for me in world.characters) >= 15
    assert world.run(3600) == 1


def test_the_hill_is_won_with_both_teams_still_standing():
    world = ready("king-of-the-hill")
    assert world.teams.memory(world.run(3600))["held"] == pytest.approx(15, abs=0.02)
    assert all(world.survivors())


def test_the_lich_goes_through_every_phase_with_every_rule_compiled():
    world = load_scene("lich")
    world.prepare()
    lich, machine = world.characters[15], world.factory.kinds["lich"].rules[2]
    phases, kinds = {}, set()
    while not world.decided and world.tick < 90 * 60:
        phases[machine.state_of(lich)] = True
        kinds |= {me.kind for me in world.characters}
        world.step(60)
    assert world.decided and list(phases) == ["frost", "ritual", "wrath"] and "skeleton" in kinds
    assert {row.rule: row.status for row in world.profile().rows() if not row.compiled} == {}


def test_the_duellists_kill_each_other():
    world = load_scene("duel")
    world.run(600)
    assert world.survivors() == [0, 0]


def test_the_heroes_fight_the_same_battle_in_python():
    compiled, interpreted = ready("heroes"), load_scene("heroes", compile=False)
    compiled.step(600)
    interpreted.step(600)
    assert compiled.digest() == interpreted.digest()

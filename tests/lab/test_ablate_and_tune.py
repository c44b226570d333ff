from pathlib import Path

import pytest

from rulebots import InputError, load_scene
from rulebots.lab import Battle, ablate, tune
from rulebots.lab.goals import really_closer
from rulebots.lab.parameters import Parameter
from rulebots.lab.variant import Variant
from rulebots.rules.kinds import STOCK_KINDS

QUICK = {"trials": 16, "battles": 6, "check": 30, "max_ticks": 300}


def test_a_harmful_rule_a_vital_one_and_an_order_that_does_not_matter(scene, executor):
    name = scene('damage = 3\nrules = ["FindEnemy", { rule = "flee.py:Flee", below = 9 }, "AttackEnemy"]')
    result = ablate(name, "hero", battles=12, max_ticks=400, executor=executor)
    changes = {change.record.name: change for change in result.changes}
    assert len(changes) == 7
    assert changes["without Flee"].effect.real and changes["without Flee"].effect.change.value > 0.8
    assert changes["FindEnemy after Flee"].same and not changes["without Flee"].same


def test_a_kind_that_both_teams_field_changes_for_one(executor):
    result = ablate("duel", "fighter", battles=1, team="Orange", max_ticks=600, executor=executor)
    assert [battle.winner for battle in result.battles if battle.scene == "without AttackEnemy"] == [0]


@pytest.mark.parametrize("kind", STOCK_KINDS)
def test_a_stock_kinds_rules_are_spelled_out_with_their_settings(scene, kind):
    variant = Variant.read(scene())
    variant.kind(kind)
    variant.write(Path("spelled.toml"))
    spelled, (stock, stats) = load_scene("spelled.toml").factory.kinds[kind], STOCK_KINDS[kind]()
    assert [(type(rule), vars(rule)) for rule in spelled.rules] == [(type(rule), vars(rule)) for rule in stock]
    assert spelled.stats == stats


def test_tuning_for_wins_writes_the_scene_that_it_measured(scene, executor):
    name = scene('rules = [{ rule = "flee.py:Flee", below = 9 }, "FindEnemy", "FollowEnemy", "AttackEnemy"]')
    Path("out").mkdir()
    ranges = {"damage": (0.5, 5), "Flee.below": (0, 9, 1)}
    result = tune(name, "hero", ranges, order=True, out="out/best.toml", executor=executor, **QUICK)
    assert result.after.wins.value > 0.9 and "really better" in result.verdict
    assert result.was == {"damage": 1, "Flee.below": 9}
    assert min(battle.seed for battle in result.battles) == 30  # the search had 6 seeds, and its final 24
    world = load_scene(result.battles[-1].scene, seed=result.battles[-1].seed)
    world.run(300)
    assert world.digest() == result.battles[-1].digest


def test_tuning_for_an_even_match(scene, executor):
    name = scene("max_health = 50")
    result = tune(name, "hero", {"max_health": (1, 9, 4)}, goal="even", executor=executor, **QUICK)
    assert (result.before.wins.value, result.best.values, result.improved) == (1, {"max_health": 5}, True)


def test_a_hopeless_match_is_searched_by_margin_and_nothing_is_written(scene, executor):
    name = scene("max_health = 4\ndamage = 0.1")
    for goal in ("even", "wins"):
        result = tune(name, "hero", {"max_health": (1, 8, 1)}, goal=goal, out="out.toml", executor=executor, **QUICK)
        assert {trial.score for trial in result.trials} == {0}
        assert (result.best.values, result.improved) == ({"max_health": 8}, False)
        assert "The range is too narrow" in result.verdict and "Try max_health above 8." in result.verdict
        assert not Path("out.toml").exists()


def test_the_margin_leads_to_a_small_winning_corner(scene, executor):
    ranges = {"max_health": (1, 8), "damage": (0.1, 0.8)}
    result = tune(scene("damage = 0.1"), "hero", ranges, executor=executor, **QUICK | {"trials": 40, "battles": 2})
    assert result.improved and result.after.score.value > 0.5


@pytest.mark.parametrize(
    ("hero", "ranges", "goal", "words"),
    [
        ("damage = 9", {"damage": (5, 20)}, "wins", "already wins every battle"),
        ("damage = 9", {"damage": (5, 20)}, "even", "too narrow"),
        ("max_health = 1", {"max_health": (1, 41, 40)}, "even", "both sides of even"),
        ("max_health = 1\nstats = { luck = 1 }", {"luck": (0, 9)}, "wins", "exactly as well as the next"),
    ],
)
def test_a_search_that_finds_no_improvement_says_why(scene, executor, hero, ranges, goal, words):
    result = tune(scene(hero), "hero", ranges, goal=goal, out="out.toml", executor=executor, **QUICK | {"trials": 8})
    assert words in result.verdict
    assert not result.improved and not Path("out.toml").exists()


def battles(wins=0, losses=0, stalemates=0):
    endings = [("win", (0,))] * wins + [("win", (1,))] * losses + [("stalemate", ())] * stalemates
    return [[Battle("", seed, *ending, 1, (1, 1), "") for seed, ending in enumerate(endings)]]


@pytest.mark.parametrize(
    ("before", "after", "closer"),
    [
        (battles(0, 100), battles(50, 50), True),
        (battles(100, 0), battles(80, 20), True),
        (battles(stalemates=100), battles(50, 50), True),
        (battles(0, 100), battles(3, 97), False),
        (battles(20, 80), battles(78, 22), False),
        (battles(0, 100), battles(stalemates=100), False),
        (battles(50, 50), battles(50, 50), False),
    ],
)
def test_closer_to_even_is_neither_luck_nor_overshoot_nor_a_stalemate(before, after, closer):
    assert really_closer("even", before, after, 0) == closer


def test_a_parameter_stays_on_its_steps_and_reaches_both_ends():
    assert [Parameter("n", 1, 8, 3, None).at(fraction) for fraction in (0, 0.5, 1)] == [1, 4, 7]
    assert [Parameter("n", 0.1, 0.3, 0.1, None).at(fraction) for fraction in (0, 0.5, 1)] == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(
    ("ranges", "options", "message"),
    [
        ({}, {}, "nothing to tune"),
        ({"sped": (1, 2)}, {}, 'Did you mean "speed"'),
        ({"Flea.below": (1, 2)}, {}, 'Did you mean "Flee"'),
        ({"Flee.bellow": (1, 2)}, {}, 'Did you mean "below"'),
        ({"speed": (2, 1)}, {}, "from low to high"),
        ({"speed": (-1, 1)}, {}, "speed: must be at least 0"),
        ({"speed": (1, 2)}, {"out": "scene.toml"}, "would overwrite"),
    ],
)
def test_bad_input(scene, ranges, options, message):
    with pytest.raises(InputError, match=message):
        tune(scene('rules = ["flee.py:Flee"]'), "hero", ranges, **options)

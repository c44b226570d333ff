from pathlib import Path

import pytest

from rulebots import InputError, load_scene
from rulebots.lab import ablate, tune
from rulebots.lab.dials import Dial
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
    world = load_scene("out/best.toml", seed=result.battles[-1].seed)
    world.run(300)
    assert world.digest() == result.battles[-1].digest


def test_tuning_for_an_even_match(scene, executor):
    name = scene("max_health = 50")
    result = tune(name, "hero", {"max_health": (1, 9, 4)}, goal="even", executor=executor, **QUICK)
    assert (result.before.wins.value, result.best.values) == (1, {"max_health": 5})


def test_a_dial_stays_on_its_steps_and_reaches_both_ends():
    assert [Dial("n", 1, 8, 3, None).at(turn) for turn in (0, 0.5, 1)] == [1, 4, 7]
    assert [Dial("n", 0.1, 0.3, 0.1, None).at(turn) for turn in (0, 0.5, 1)] == [0.1, 0.2, 0.3]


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

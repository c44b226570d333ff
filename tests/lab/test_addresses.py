"""Reaching inside combinators, several kinds, and head counts."""

import random

import pytest

from rulebots import InputError, load_scene
from rulebots.files.scene import build_world
from rulebots.lab import ablate, tune
from rulebots.lab.ablation import _with_other_rules
from rulebots.lab.subject import HeadCount, Subject
from rulebots.lab.variant import Variant

MACHINE = """
[[kinds.hero.rules]]
rule = "Machine"
start = "calm"
states.calm = ["FindEnemy", { rule = "Cooldown", part = "Flee", seconds = 9 }, "FollowEnemy", "AttackEnemy"]
states.afraid = { rule = "When", condition = "low.py:low", then = { rule = "flee.py:Flee", below = 9 } }
transitions = [["calm", 0.1, "afraid"], ["afraid", "Kite", "calm"]]
"""


@pytest.fixture
def moody(scene, tmp_path):
    (tmp_path / "low.py").write_text("def low(me):\n    return me.health < 99")
    return scene("damage = 3\n" + MACHINE)


def test_a_setting_is_reached_inside_any_combinator(moody, tmp_path):
    values = {"calm.Flee.below": 1.5, "hero.When.Flee.below": 2.5, "Cooldown.seconds": 3.5}
    values |= {"transitions[0].after": 4.5, "Kite.distance": 5.5, "fighter.speed": 6.5}
    subject = Subject(moody, "hero", None, list(values))
    for address, value in values.items():
        subject.targets[address].set(subject.base, value)
    subject.base.write(tmp_path / "set.toml")
    kinds = load_scene("set.toml", compile=False).factory.kinds
    (machine,) = kinds["hero"].rules
    (_, cooldown, *_), (when,) = (state.parts for state in machine.parts)
    first, second = machine.transitions
    found = cooldown.parts[0].below, when.parts[0].below, cooldown.seconds, first.after, second.condition.distance
    assert [*found, kinds["fighter"].stats["speed"]] == list(values.values())


@pytest.mark.parametrize(
    ("addresses", "message"),
    [
        (["Flee.below"], "more than one Flee. Name one: Cooldown.Flee, When.Flee"),
        (["Colldown.seconds"], 'Did you mean "Cooldown"'),
        (["speed", "hero.speed"], "speed and hero.speed would change the same number"),
        (["archer.count"], "counts nobody"),
    ],
)
def test_an_address_that_is_not_one_number(moody, addresses, message):
    with pytest.raises(InputError, match=message):
        Subject(moody, "hero", None, addresses)


def test_ablate_goes_inside(moody):
    variants = {variant.name: variant for variant in _with_other_rules(Subject(moody, "hero", None))}

    def changed(name):
        (machine,) = build_world(variants[name].scene(), variants[name].path, compile=False).factory.kinds["hero"].rules
        return [[rule.name for rule in state.parts] for state in machine.parts], len(machine.transitions)

    calm = ["FindEnemy", "Cooldown(Flee)", "FollowEnemy", "AttackEnemy"]
    assert changed("without transitions[0]") == ([calm, ["When(Flee)"]], 1)
    assert changed("without When") == ([calm, []], 2)
    assert changed("Cooldown.Flee outside Cooldown")[0][0] == ["FindEnemy", "Flee", "FollowEnemy", "AttackEnemy"]
    assert changed("FollowEnemy after AttackEnemy")[0][0] == [*calm[:2], "AttackEnemy", "FollowEnemy"]


def test_ablate_takes_several_kinds_and_values(scene, executor):
    name = scene('rules = ["Die"]')
    result = ablate(name, ["hero", "fighter"], battles=1, max_ticks=9, executor=executor)
    assert {"hero: without Die", "fighter: without Die"} <= {change.record.name for change in result.changes}
    values = {"count": [1, 12], "Orange.count": [12]}
    result = ablate(scene(), "hero", values=values, battles=4, max_ticks=300, executor=executor)
    scores = {change.record.name: change.record.score.value for change in result.changes}
    assert scores == {"count=1": 0, "count=12": 1, "Orange.count=12": 0}


def test_tuning_two_kinds_and_a_head_count_at_once(scene, executor):
    ranges = {"hero.count": (1, 9), "fighter.damage": (0.1, 2)}
    options = {"trials": 16, "battles": 2, "check": 20, "max_ticks": 300, "executor": executor}
    result = tune(scene("damage = 0.3"), None, ranges, out="best.toml", **options)
    assert (result.team, result.kind, result.was) == ("Blue", "hero, fighter", {"hero.count": 3, "fighter.damage": 1})
    assert result.improved and load_scene("best.toml").survivors() == [result.best.values["hero.count"], 3]
    result = tune(scene(), ["hero", "fighter"], {"speed": (1, 2)}, order=True, **options | {"trials": 8, "check": 1})
    for trial in result.trials:
        assert [name.partition(".")[0] for name in trial.order] == ["hero"] * 4 + ["fighter"] * 4


def test_groups_keep_their_shares_of_a_head_count():
    dice = random.Random(0)
    for _ in range(200):
        counts, total = [dice.randint(0, 9) for _ in range(dice.randint(1, 4))], dice.randint(0, 99)
        variant = Variant("", None, [{"count": count} for count in counts])
        HeadCount(tuple((index,) for index in range(len(counts)))).set(variant, total)
        after = [group["count"] for group in variant.data]
        assert sum(after) == total
        assert not any(counts) or all(abs(a - total * c / sum(counts)) < 1 for a, c in zip(after, counts, strict=True))

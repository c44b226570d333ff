from pathlib import Path

import pytest

from rulebots import InputError, load_scene
from rulebots.compiler.program import Program
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab import BattleFailed, compare
from rulebots.lab.sides import swapped
from rulebots.lab.variant import Variant

BASICS = '"Die", "FindEnemy", "FollowEnemy", "AttackEnemy"'
TIRING = """
from rulebots import Rule
turns = []

def rest(me):
    turns.append(me.id)

rest_at_first = Rule.of(lambda me: len(turns) < 100, rest)
"""


def replays(battle, max_ticks=10_800):
    world = load_scene(battle.scene, seed=battle.seed)
    return (world.run(max_ticks), world.tick, world.digest()) == (battle.winner, battle.ticks, battle.digest)


def test_a_real_difference_is_called_real(scene, executor):
    result = compare(scene(), scene("damage = 3", "strong.toml"), battles=30, executor=executor)
    assert result.records[1].wins.value == 1
    assert result.verdict.startswith("The difference is real: Blue does better in strong.toml")


def test_a_scene_is_no_different_from_itself(scene, executor):
    result = compare(scene(), scene(), battles=5, executor=executor)
    assert (result.effect.real, result.verdict[:13]) == (False, "No difference")


def test_stalemates_are_not_draws(scene, executor):
    stalled = compare(scene(), battles=4, max_ticks=5, executor=executor).records[0]
    drawn = compare("duel", battles=2, executor=executor).records[0]
    assert (stalled.stalemates.value, stalled.draws.value, stalled.ticks) == (1, 0, 5)
    assert (drawn.stalemates.value, drawn.draws.value) == (0, 1)


def test_every_row_can_be_played_again(scene, executor):
    name = scene(f'rules = ["flee.py:Flee", {BASICS}]')
    result = compare(name, battles=3, seed=40, swap=True, scenes=Path("out/deep"), executor=executor)
    assert [battle.seed for battle in result.battles] == [40, 41, 42] * 2
    assert len({battle.digest for battle in result.battles}) == 6
    assert all(map(replays, result.battles))


def test_a_swap_keeps_the_front_rank_in_front():
    front, back = {"area": [-4, 0, -2, 2]}, {"position": [-8, 1]}
    teams = [{"spawn": [front, back]}, {"spawn": [{"area": [12, 0, 14, 2]}]}]
    other = swapped(Variant("x", Path("x.toml"), {"teams": teams}))
    assert other.groups(0) == [{"area": [9, 0, 11, 2]}, {"position": [15, 1]}]  # moved in from the edge
    assert other.groups(1) == [{"area": [-6, 0, -4, 2]}]


def test_no_battle_sees_what_another_left_in_a_global(scene, executor):
    Path("tiring.py").write_text(TIRING)
    result = compare(scene(f'rules = ["tiring.py:rest_at_first", {BASICS}]'), battles=6, executor=executor)
    assert all(map(replays, result.battles))


def test_a_victory_function_decides_and_allies_share_it(scene, executor):
    Path("end.py").write_text("calls = []\ndef soon(w):\n    calls.append(1)\n    return 1 if len(calls) > 9 else None")
    Path("three.toml").write_text("""
        victory = "end.py:soon"
        teams = [{ spawn = [{}] }, { name = "B", spawn = [{}] }, { name = "C", allies = ["B"], spawn = [{}] }]
    """)
    result = compare("three.toml", battles=6, team="C", executor=executor)
    assert result.records[0].wins.value == 1
    assert all(map(replays, result.battles))


def test_an_interrupted_run_goes_on_with_the_same_results_on_any_number_of_workers(scene, executor):
    def stop_half_way(done, planned):
        if done >= 10:
            kept.append(done)
            raise KeyboardInterrupt

    def first_report(name):
        reports = []
        return compare(name, battles=40, executor=executor, progress=lambda n, _: reports.append(n)), reports[0]

    name, kept = scene(f'rules = ["flee.py:Flee", {BASICS}]'), []
    with LocalExecutor(1) as one, pytest.raises(KeyboardInterrupt):
        compare(name, battles=40, executor=one, progress=stop_half_way)
    source = Path("flee.py").read_text()
    Path("flee.py").write_text(source.replace("= 2", "= 3"))
    assert first_report(name)[1] == 0
    Path("flee.py").write_text(source)
    (resumed, began_at), (fresh, then_at) = first_report(name), first_report(name)
    assert (began_at, then_at) == (kept[0], 0)
    assert resumed == fresh


def test_the_lab_does_not_wait_for_the_compiler(scene, executor, monkeypatch):
    monkeypatch.setattr(Program, "translate", lambda program: pytest.fail("it waited"))
    name = scene(f'rules = ["flee.py:Flee", {BASICS}]')
    assert len(compare(name, battles=4, executor=executor).battles) >= 4


def test_an_error_in_a_rule_shows_the_users_own_file_and_the_seed(scene, executor):
    Path("bad.py").write_text("from rulebots import Rule\nrule = Rule.of(lambda me: {}[me.id], print)")
    with pytest.raises(BattleFailed) as failure:
        compare(scene('rules = ["bad.py:rule"]'), battles=1, seed=7, executor=executor)
    assert f'File "{Path("bad.py").resolve()}", line 2' in str(failure.value)
    assert str(failure.value).endswith("In scene.toml, on seed 7.")


def test_rules_may_lie_behind_a_link(scene, executor):
    Path("shared").mkdir()
    Path("flee.py").rename("shared/flee.py")
    Path("link").symlink_to("shared")
    assert replays(compare(scene('rules = ["link/flee.py:Flee"]'), battles=1, executor=executor).battles[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"battles": 0}, "battles must be a whole number 1 or more"),
        ({"battles": 10**8}, "the limit is 10,000,000"),
        ({"team": "Blu"}, 'Did you mean "Blue"'),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_input(scene, options, message):
    with pytest.raises(InputError, match=message):
        compare(scene(), **options)


def test_a_turn_based_battle_replays_and_counts_a_round_as_a_second(executor):
    result = compare("tactics", battles=2, executor=executor)
    assert all(replays(battle) and battle.seconds == battle.ticks for battle in result.battles)

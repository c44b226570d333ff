from pathlib import Path

import pytest

from rulebots import Character, InputError, Rule, RuleError, World, load_scene
from rulebots.lab import tournament
from rulebots.lab.fair_play import enforce
from tests.tools import prepared

HEAD = "import os\nfrom rulebots import Rule\nfrom rulebots.rules import *\n"
ENTRANTS = {
    "plain": "rules = default_rules()",
    "idle": "rules = [Die()]",
    "helpers": "LIMIT = 3",
    "broken": "import no_such_module",
    "raises": "rules = [Rule.of(lambda me: {}[0], print)]",
}


def test_those_who_raise_forfeit_and_the_rest_are_rated(scene, executor):
    Path("entrants").mkdir()
    for name, source in ENTRANTS.items():
        Path("entrants", f"{name}.py").write_text(HEAD + source)
    options = {"arenas": [scene()], "battles": 2, "executor": executor}
    result = tournament("entrants", scenes=Path("out"), **options)
    table = [(s.name, s.wins, s.losses, s.forfeits) for s in result.standings]
    assert table == [("plain", 12, 0, 0), ("idle", 8, 4, 0), ("raises", 4, 0, 8), ("broken", 0, 0, 12)]
    assert (result.matrix[0], result.skipped) == ((None, 1, 1, 1), ("helpers.py",))
    assert "KeyError" in result.standings[2].trouble and "no_such_module" in result.standings[3].trouble
    battle = next(battle for battle in result.battles if battle.outcome == "win")
    world = load_scene(battle.scene, seed=battle.seed)
    assert (world.run(10_800), world.digest()) == (battle.winner, battle.digest)


def test_a_hung_battle_forfeits_its_own_seed_alone(scene, executor):
    Path("entrants").mkdir()
    spin = "def spin(me):\n    while me.team == 1 and me._table.seed == 1: pass\n"
    Path("entrants/hangs.py").write_text(HEAD + spin + "rules = [Rule.of(spin, print), *default_rules()]")
    Path("entrants/idle.py").write_text(HEAD + ENTRANTS["idle"])
    result = tournament("entrants", arenas=[scene()], battles=4, timeout=1, executor=executor)
    assert {s.name: (s.wins, s.forfeits) for s in result.standings} == {"hangs": (7, 1), "idle": (1, 0)}
    assert [battle.seed for battle in result.battles if battle.outcome == "forfeit"] == [1]


def test_kinds_lose_their_own_stats_and_may_look_for_a_kind_that_did_not_enter(scene, executor):
    Path("seek.py").write_text(
        HEAD + 'rules = [Rule.of(lambda me: {0: me}[0].nearest_enemy("ghost"), print), *default_rules()]'
    )
    name = scene('damage = 100\nmax_health = 100\nrules = ["seek.py:rules"]\n[kinds.ghost]')
    Path("pit.toml").write_text("teams = [{ spawn = [{ position = [0, 0] }] }, { spawn = [{ position = [1, 0] }] }]")
    result = tournament(name, ["hero", "fighter"], arenas=["pit.toml"], battles=1, executor=executor)
    assert [battle.outcome for battle in result.battles] == ["draw", "draw"]


class Smite(Rule[Character]):
    def can_execute(self, me):
        return me.is_alive

    def execute(self, me):
        me.hurt(me, 1)


@pytest.mark.parametrize("compile", [True, False])
def test_the_ban_holds_for_entrants_only(compile):
    def step(team):
        world = World(compile=compile)
        me = world.factory.create(team, rules=[Smite()])
        enforce(world)
        prepared(world).step()
        return world.characters[me.id].health

    assert step(team=2) == 4
    with pytest.raises(RuleError, match="hurt is not allowed in a tournament"):
        step(team=1)


@pytest.mark.parametrize("command", ["heal", "revive", "set_stat", "add_stat", "spawn", "give_effect"])
def test_every_privileged_command_is_banned(command):
    world = World(compile=False)
    world.factory.create(0, rules=[Rule.of(lambda me: True, lambda me: getattr(me, command))])
    enforce(world)
    with pytest.raises(RuleError, match=f"{command} is not allowed"):
        world.step()


def test_fair_rules_still_compile():
    world = load_scene("duel")
    enforce(world)
    assert [row.status for row in world.profile().rows()] == ["compiled"] * 4


def test_one_entrant_is_no_tournament(scene):
    with pytest.raises(InputError, match="from 2 to 64 kinds, and this has 1"):
        tournament(scene(), ["hero"])

"""`why` goes on into the rule that is chosen."""

import json
import logging
import random
import sys
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import Character, Rule, World, load_scene, why
from rulebots.cli import main
from rulebots.core import limits, watchdog
from rulebots.engine.reasons import no_effect
from rulebots.rules import Machine
from rulebots.workbench import Workbench
from tests.tools import always, brawl, played_both_ways

CHASE = """
# A rule with a helper.
from rulebots import Rule

def twice(amount):
    return 2 * amount

class Chase(Rule):
    def can_execute(self, me):
        return me.has_enemy

    def on_enter(self, me):
        me.memory["since"] = me.tick + 1

    def execute(self, me):
        gap = twice(me.distance_to(me.enemy))
        if gap < 1:
            me.die()
        me.move_towards(me.enemy)
        me.move_towards((0, gap))
        me.attack(me.enemy)
"""


def duel(*rules, apart=3):
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), rules)
    me.enemy = world.factory.create(1, (apart, 0), [])
    return world, me


def test_lines_values_and_commands(module_from):
    mine = module_from(CHASE)
    assert str(why(*duel(mine.Chase()))["Chase"]).replace(f"{mine.__name__}.py", "chase.py").splitlines() == [
        "Chase: yes. has_enemy = True",
        "  on_enter, in chase.py:",
        '     12  me.memory["since"] = me.tick + 1  # me.tick = 0',
        '         -> memory["since"] = 1',
        "  execute, in chase.py:",
        "     15  gap = twice(me.distance_to(me.enemy))  # me.enemy = <fighter 1>, me.distance_to(enemy) = 3, gap = 6",
        "      4    def twice(amount):  # amount = 3",
        "      5    return 2 * amount",
        "     16  if gap < 1:",
        "     18  me.move_towards(me.enemy)",
        "         -> move_towards(<fighter 1>) has no effect: overridden by a later move_towards",
        "     19  me.move_towards((0, gap))",
        "         -> move_towards((0, 6))",
        "     20  me.attack(me.enemy)",
        "         -> attack(<fighter 1>) has no effect: out of reach: <fighter 1> is 3 away, and its reach is 1",
    ]


def kill(world, me, other):
    other.health = 0


def stun(world, me, other):
    me.give_effect(me, "stun", 1)
    world.step()


def strike(world, me, other):
    me.attack(other)
    world.step()


@pytest.mark.parametrize(
    ("before", "do", "reasons"),
    [
        (None, lambda me, it: (me.attack(it), me.shoot(it)), [None, "it has used its weapon on this tick"]),
        (strike, lambda me, it: (me.mend(it), me.throw(it)), ["in cooldown until tick 60"] * 2),
        (kill, lambda me, it: (me.attack(it), me.hurt(it, 1), me.heal(it, 1)), ["<fighter 1> is dead"] * 3),
        (kill, lambda me, it: (me.set_enemy(it), me.give_effect(it, "slow", 1)), ["<fighter 1> is dead"] * 2),
        (None, lambda me, it: me.revive(it, 1), ["<fighter 1> is alive"]),
        (lambda w, me, it: kill(w, it, me), lambda me, it: (me.move_towards(it), me.attack(it)), ["it is dead"] * 2),
        (stun, lambda me, it: me.move_away_from(it), ["it is stunned"]),
        (None, lambda me, it: me.move_towards(me), ["it is there already"]),
        (None, lambda me, it: [me.set_stat("speed", n) for n in (1, 2)], ["overridden by a later set_stat", None]),
        (None, lambda me, it: (me.set_stat("reach", 1), me.team_memory.add("n"), me.spawn("archer")), [None] * 3),
        (
            lambda world, me, it: world.characters.unregister(it.id),
            lambda me, it: (me.move_towards(it), me.add_stat(it, "speed", 1)),
            ["the target has been removed"] * 2,
        ),
    ],
)
def test_reasons(before, do, reasons):
    world, me = duel(apart=0.5)
    other = me.enemy
    if before:
        before(world, me, other)
    world.actors[0].rules = [always(lambda me: do(me, other))]
    assert [command.no_effect for command in why(world, me).commands] == reasons


@pytest.mark.parametrize(
    ("scene", "do", "reason"),
    [
        ("wasteland", lambda me: me.scavenge(), "no body with spoils is at hand"),
        ("stone-age", lambda me: me.equip(), "it holds no better gear"),
        ("tactics", lambda me: me.move_towards(me), "no step brings it nearer"),
    ],
)
def test_other_systems_give_theirs(scene, do, reason):
    world = load_scene(scene, compile=False)
    me = world.factory.create(0, rules=[always(do)])
    assert [command.no_effect for command in why(world, me).commands] == [reason]


class Camper(Character):
    __slots__ = ()

    def rest(self):
        self._obey()
        return self.health < self.max_health or no_effect("it has all of its {} health", self.health)


def test_so_does_a_users_own_command():
    world, me = duel(always(lambda me: me.rest()))
    world.table.recast_handles(Camper)
    assert list(map(str, why(world, me).commands)) == ["rest() has no effect: it has all of its 5 health"]


@dataclass
class Mind:
    threat: dict[Character, float] = field(default_factory=dict)
    ticks: int = 0


class Everyday(Rule):
    def can_execute(self, me):
        match me.nearest_enemy():
            case Character(is_alive=True) as other if type(other) is type(me) and other.nearest_enemy() is not other:
                return other not in me.state(Mind).threat or random.random() < 0.7
        return False

    def execute(self, me):
        me.state(Mind).ticks += 1
        for other in {*me.enemies_within(99), me}:
            if other is not me:
                me.state(Mind).threat[other] = random.random()
        threat = me.state(Mind).threat
        me.hurt(max(threat, key=threat.get), 0.125)
        if me.tick % 4 == 0:
            me.spawn("soldier")


@settings(max_examples=15)
@given(ticks=st.integers(0, 6), id=st.integers(0, 3))
def test_it_foretells_the_blow_and_leaves_no_trace(ticks, id):
    worlds = [brawl([Everyday()], compile=False, count=4) for _ in range(2)]
    for world in worlds:
        world.step(ticks)
    explanation, blows = why(worlds[0], id), []
    worlds[0].on_damage(lambda other, amount: blows.append(f"hurt({other!r}, {amount})"))
    for world in worlds:
        world.step()
    assert worlds[0].digest() == worlds[1].digest()
    assert explanation.chosen == getattr(worlds[0].actors[id].current, "name", None)
    assert explanation.chosen != "Everyday" or explanation.commands[0].call in blows


def test_state_is_shown_as_it_was_read_and_as_it_changes():
    world, me = duel(Everyday())
    mind = me.state(Mind)
    verdict = why(world, me)["Everyday"]
    assert (verdict.reads["state(Mind).threat"], verdict.lines[0].values["me.state(Mind).ticks"]) == ({}, "1")
    mind.ticks += 7  # it is still the fighter's
    world.step()
    assert me.state(Mind).ticks == 8


def test_a_long_loop_is_cut_short_and_keeps_its_commands():
    def count(me):
        for number in range(100):
            if number == 77:
                me.hurt(me, number)

    verdict = why(*duel(always(count))).rules[0]
    assert [line.more_times for line in verdict.lines] == [0] * 8 + [96, 95, 0]
    assert list(map(str, verdict.commands)) == ["hurt(<fighter 0>, 77)"]


def test_a_rule_that_is_left_shows_its_on_exit_even_in_a_machine():
    class Guard(Rule):
        def can_execute(self, me):
            return True

        def execute(self, me):
            pass

        def on_exit(self, me):
            me.set_enemy(None)

    world, me = duel(
        Machine("a", {"a": [Guard()], "b": [always(lambda me: me.die())]}, [("a", lambda me: me.tick, "b")])
    )
    world.step()
    assert list(map(str, why(world, me).commands)) == ["set_enemy(None)", "die()"]


def test_an_error_in_execute_comes_with_the_lines_before_it():
    verdict = why(*duel(always(lambda me: 1 / me.x))).rules[0]
    assert (verdict.outcome, verdict.remark) == ("yes", "ZeroDivisionError: float division by zero.")
    assert verdict.lines[0].values == {"me.x": "0"}


def test_a_rule_that_never_ends_is_explained(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURN_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "_NAP", 0.02)

    def spin(me):
        while me.is_alive:
            pass

    assert "look for a loop that never ends" in why(*duel(always(spin))).rules[0].remark


def test_nothing_gets_out(tmp_path, capsys, caplog):
    def report(me):
        print("here", file=sys.stderr)
        logging.getLogger("mine").warning("here")
        (tmp_path / "log").write_text("here")

    tracer, (world, me) = sys.gettrace(), duel(always(report))
    assert why(world, me).rules[0].remark == "It goes on to write a file, which asking must not do."
    assert (capsys.readouterr().err, caplog.text, list(tmp_path.iterdir()), sys.gettrace()) == ("", "", [], tracer)
    world.step()
    assert (tmp_path / "log").read_text() == "here" in caplog.text


def test_asking_in_the_past_keeps_the_future_and_is_kept_up_to_date():
    world, me = duel(Everyday(), always(lambda me: world.factory.create(2, rules=[])))
    bench = Workbench(world)
    bench.selected = me.id
    bench.step(9)
    for tick in range(9):
        bench.seek(tick)
        assert bench.why().tick == tick
    assert bench.end == 9
    me.memory["new"] = 1
    assert bench.why().memory == {"new": 1}


def test_the_command_line_gives_it_as_json(write, capsys):
    write("chase.py", CHASE)
    spawns = '[[teams]]\nspawn = [{ kind = "it", position = [0, 0] }]\n[[teams]]\nspawn = [{ position = [9, 0] }]\n'
    scene = write("chase.toml", f'[kinds.it]\nrules = ["FindEnemy", "chase.py:Chase"]\n{spawns}')
    with pytest.raises(SystemExit):
        main(["run", str(scene), "--ticks", "2", "--why", "0", "--json", "--no-compile"])
    report = json.loads(capsys.readouterr().out)["why"]
    assert report["commands"][0] == {
        "call": "move_towards(<fighter 1>)",
        "no_effect": "overridden by a later move_towards",
    }
    assert report["rules"][1]["lines"][0]["number"] == 15


def test_a_generator_that_is_left_half_way_does_not_upset_it():
    def numbers():
        yield from (1, 2)

    def first(me):
        kept = numbers()
        me.hurt(me, next(kept))

    note = always(first, "Note")
    note.passive = True
    assert len(why(*duel(note, always(first))).commands) == 2


class Muster(Rule):
    def can_execute(self, me):
        me.note("It needs {} more, and has {}.", 3)
        return True

    def execute(self, me):
        for _ in range(2):
            me.note("{} is {} {wide}.", me, me.reach * 1.5)


def test_a_rule_leaves_notes_and_still_compiles():
    world, profile = played_both_ways(Muster(), ticks=10)
    verdict = why(world, 1)["Muster"]
    assert verdict.remark == "It needs 3 more, and has {}. <soldier 1> is 1.5 {wide}."
    assert (verdict.reads, verdict.commands, profile.compiled) == ({}, [], True)

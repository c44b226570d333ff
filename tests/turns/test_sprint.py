"""A round in machine code is the same round."""

import random
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import Rule, World, load_scene, save
from rulebots.rules import (
    Commit,
    Die,
    Flee,
    Flock,
    FocusWeakest,
    Guard,
    Patrol,
    Search,
    TakeCover,
    Wander,
    default_rules,
)
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.turns import Ability, Action, Trigger
from rulebots.turns.director import Director
from rulebots.turns.rules import Shove
from tests.tools import always, random_ground

ROUNDS = 5


@dataclass
class Tally:
    curses: int = 0
    victims: list[int] = field(default_factory=list)


class Curse(Rule):
    """It has both hooks, state, draws and every sort of command that is not aimed at a cell."""

    def can_execute(self, me):
        return me.has_enemy and random.random() < 0.3

    def on_enter(self, me):
        me.add_stat(me, "damage", 0.25)

    def execute(self, me):
        me.state(Tally).victims.append(me.enemy.id)
        me.give_effect(me.enemy, "poison" if me.random() < 0.5 else "slow", 2)
        me.team_memory.add("curses")
        for body in me.bodies_within(3):
            me.revive(body, 1)
        if me.random() < 0.2:
            me.team_state(Tally).curses += 1
            me.spawn("soldier", at=me.enemy)

    def on_exit(self, me):
        me.hurt(me, 0.25)


class Count(Rule):
    """It stays in Python."""

    passive, count = True, 0

    def can_execute(self, me):
        return True

    def execute(self, me):
        self.count += 1
        me.memory["count"] = self.count


def medley(seed, compile=True):
    world = World(seed=seed, size=12, compile=compile, systems={"turns": {}})
    if seed % 3:
        ground = random_ground(random.Random(seed), 12 * (seed % 3), 0.1)
        ground[:, 2] /= 2
        world.terrain.lay(ground)
    lists = [
        [Die(1), Curse(), *default_rules()],
        [FocusWeakest(), Shove(), Commit(Flee(), 1), TakeCover(), *default_rules(), Search(), Flock(), Wander()],
        [Count(), Guard((0, 0)), *default_rules(), Patrol([(1, 1), (-3, 2)])],
    ]
    for team in (0, 1):
        for kind in STOCK_KINDS:
            world.factory.create(team, kind=kind, learning=1)
        for rules in lists:
            world.factory.create_many(team, 2, rules=rules, shove=2, regeneration=0.25, sight=6, line_of_sight=1)
    for kind in ("barrel", "trap", "rock"):
        world.factory.create_many(-1, 4, kind=kind)
    return world


def soldiers(rules=None):
    world = World(seed=1, size=18, systems={"turns": {}})
    for team in (0, 1):
        world.factory.create_many(team, 20, kind="soldier", rules=rules)
    world.prepare()
    return world


@pytest.fixture
def asked_in_python(monkeypatch):
    choose, asked = Director.choose, []
    monkeypatch.setattr(Director, "choose", lambda self, me: asked.append(me.id) or choose(self, me))
    return asked


@settings(max_examples=4)
@given(seed=st.integers(0, 999), actions=st.integers(1, 900))
def test_one_digest_compiled_or_not_watched_or_not_and_saved_or_not(tmp_path_factory, seed, actions):
    compiled, interpreted, watched = medley(seed), medley(seed, compile=False), medley(seed)
    compiled.prepare()
    heard = [[], []]
    for world, blows in zip((compiled, interpreted), heard, strict=True):
        world.on_damage(lambda victim, amount, blows=blows: blows.append((victim.id, amount)))
    turns, triggers = watched.systems["turns"], []
    turns.show_with(lambda happening: triggers.append(Trigger()) or triggers[-1])
    for _ in range(actions):
        if watched.tick < ROUNDS - 1 and turns.step() is None:
            watched.step() if turns.round_is_over else triggers[-1].fire()
    save(watched, path := tmp_path_factory.mktemp("turns") / "mid.save")
    worlds = compiled, interpreted, watched, load_scene(path, compile=False)
    for world in worlds:
        world.step(ROUNDS - world.tick)
    assert [world.digest() for world in worlds] == [compiled.digest()] * 4
    assert heard[0] == heard[1] != []


def test_every_rule_of_the_medley_compiles_but_the_one_that_changes_itself():
    assert {row.rule for row in medley(1).profile().rows() if not row.compiled} == {"Count"}


def test_python_takes_only_the_choices_that_reach_a_python_rule(asked_in_python):
    world = soldiers()
    world.step(3)  # in which rules first need room for their lists and their state
    asked_in_python.clear()
    world.step(2)
    assert (asked_in_python, world.survivors() < [20, 20]) == ([], True)
    counter = world.factory.create(0, rules=[Count()])
    world.step()
    assert asked_in_python == [counter.id]


def test_a_change_that_python_makes_reaches_the_next_piece():
    world = World(size=9, systems={"turns": {}})
    flee = Flee(below=0)
    world.factory.create(0, (-4, -4), rules=[flee], initiative=2)
    world.factory.create(1, (0, 0), rules=[always(lambda me: setattr(flee, "below", 9.0))], initiative=1)
    last = world.factory.create(0, (1, 0), rules=[flee, *default_rules()])
    world.prepare()
    world.step()
    assert last.x == 4


def test_own_abilities_and_actions_are_heard_in_order(asked_in_python):
    class Roll(Ability):
        def refresh(self, me):
            turns.queue.add(Action(called.append, me.id))

    world, plain, called = soldiers(), soldiers(), []
    turns = world.systems["turns"]
    turns.abilities.append(Roll())
    line = [me.id for me in turns.upcoming()]
    world.step()
    plain.step()
    assert (called, world.digest()) == (line, plain.digest())


def test_a_compiled_rule_that_raises_leaves_its_choice_unmade():
    def walk(me):
        me.memory["steps"] += 1
        me.move_towards((4, 0))
        me.memory["share"] = 1 / (2 - me.memory["steps"])

    world = World(size=9, systems={"turns": {}})
    me = world.factory.create(0, (0, 0), rules=[always(walk)])
    me.memory["steps"] = me.memory["share"] = 0
    world.prepare()
    with pytest.raises(ZeroDivisionError):
        world.step()
    assert (world.tick, me.x, me.memory["steps"], me.points) == (0, 1, 1, 2)


def test_each_piece_keeps_the_settings_of_its_own_list(asked_in_python):
    world = World(size=21, systems={"turns": {}})
    world.factory.create(1, (0, 0), rules=[])
    pieces = [world.factory.create(0, (x, 0), rules=[Flee(below), *default_rules()]) for x, below in ((-1, 0), (1, 9))]
    world.prepare()
    world.step()
    assert ([me.x for me in pieces], asked_in_python) == ([-1, 4], [])

"""`me.state`, `me.team_state` and `me.spawn(state=)`, in Python and compiled."""

import math
from collections import deque
from dataclasses import dataclass, field, make_dataclass
from enum import Enum, IntFlag, auto
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Character, Rule, RuleError, Vec, World, load_scene, save, why
from rulebots.engine.state.schema import schema_of
from rulebots.workbench.bench import Workbench
from rulebots.workbench.facts import facts
from tests.tools import always, brawl, once, played_both_ways


class Phase(Enum):
    CALM = auto()
    WILD = auto()


class Mood(IntFlag):
    HURT = auto()
    ALONE = auto()


class Spot(NamedTuple):
    at: Vec
    by: Character


@dataclass
class Errand:
    goal: Vec | None = None
    tries: int = 0


@dataclass
class Mind:
    ready: bool = False
    count: int = 0
    fear: float = 0
    said: str = ""
    phase: Phase = Phase.CALM
    mood: Mood = Mood(0)  # noqa: RUF009
    friend: Character | None = None
    errand: Errand = field(default_factory=Errand)
    spots: list[Spot] = field(default_factory=list)
    threat: dict[Character, float] = field(default_factory=dict)
    words: set[str] = field(default_factory=set)


@dataclass
class Plan:
    focus: Character | None = None
    claims: dict[int, int] = field(default_factory=dict)
    log: list[int] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)


class Think(Rule):
    passive = True

    def can_execute(self, me):
        me.state(Mind).count += 1
        return me.is_alive

    def execute(self, me):
        mind = me.state(Mind)
        mind.ready, mind.fear, mind.said = not mind.ready, me.tick % 3, f"{mind.fear} {mind.phase.name}"
        mind.phase, mind.mood = Phase.WILD if me.health < 3 else mind.phase, mind.mood ^ Mood.ALONE
        mind.words.add(me.kind[: me.tick % 4])
        if ally := me.nearest_ally():
            mind.friend, mind.errand = ally, Errand(ally.position, ally.state(Mind).count)
            mind.spots = [*mind.spots[-2:], Spot(me.position, ally)]
        for other in me.enemies_within(2):
            mind.threat[other] = mind.threat.get(other, 0) + 1
        plan = me.team_state(Plan)
        if me.has_enemy and me.tick % 20 == 0:
            plan.focus, plan.claims[me.id] = me.enemy, len(plan.claims)
        if me.tick == 30 and me.id < 2:
            me.spawn("archer", at=me.position + Vec(1, 0), state=Mind(friend=me, said="hello"))


@pytest.fixture(params=[True, False], ids=["compiled", "in Python"])
def world(request):
    return World(compile=request.param)


def play(world, ticks=1):
    world.prepare()
    world.step(ticks)


def test_every_type_compiles_and_plays_the_same():
    world, row = played_both_ways(Think(), ticks=400)
    assert row.status == "compiled"
    assert row.handed_back < row.chosen / 20
    assert world.characters[24].state(Mind).said == "hello"


def test_the_owner_sees_changes_at_once_and_others_at_the_next_tick(world):
    def count(me):
        me.state(Mind).count += 1
        me.memory["own"], me.memory["other"] = me.state(Mind).count, me.nearest_ally().state(Mind).count

    world.factory.create_many(0, 2, rules=[always(count)])
    play(world, 3)
    assert [(me.memory["own"], me.memory["other"]) for me in world.characters] == [(3, 2), (3, 2)]


def test_anothers_state_cannot_be_changed(world):
    def meddle(me):
        if me.tick == 2:
            me.nearest_ally().state(Mind).errand.tries = 1
        me.state(Mind).count += 1

    world.factory.create_many(0, 2, rules=[always(meddle, "Meddle")])
    with pytest.raises(RuleError, match=r"Meddle.*the Mind of another character"):
        play(world, 3)
    assert [me.state(Mind).count for me in world.characters] == [2, 2]


def test_a_fighter_who_is_gone_never_turns_into_another(world):
    me = world.factory.create(0, rules=[Rule.of(lambda me: me.state(Mind).ready, lambda me: None)])
    others = [world.factory.create(0, rules=[once(lambda me: me.die())] * (n < 99)) for n in range(100)]
    mind = me.state(Mind)
    mind.friend, mind.threat = others[0], {others[0]: 1, others[99]: 2}
    mind.spots = [Spot(Vec(0, 0), others[1]), Spot(Vec(1, 1), others[99])]
    play(world, 2)
    world.factory.create_many(0, 100, rules=[])
    play(world)
    assert me.state(Mind) == Mind(threat={others[99]: 2}, spots=[Spot(Vec(1, 1), others[99])])


def test_a_teams_writes_are_merged_and_the_lowest_id_wins_a_clash(world):
    def write(me):
        plan = me.team_state(Plan)
        me.memory["saw"] = len(plan.log)
        plan.focus, plan.claims[me.id], plan.claims[-1] = me, me.id, me.id
        plan.log.append(me.id)
        plan.seen.add(me.id)

    team = [world.factory.create(0, rules=[once(write)]) for _ in range(3)]
    rival = world.factory.create(1, rules=[])
    play(world)
    assert team[2].team_state(Plan) == Plan(team[0], {0: 0, 1: 1, 2: 2, -1: 0}, [0, 1, 2], {0, 1, 2})
    assert ([me.memory["saw"] for me in team], rival.team_state(Plan)) == ([0, 0, 0], Plan())


def test_a_minion_knows_its_master(world):
    summon = once(lambda me: me.spawn("soldier", at=(99, 2), state=Mind(friend=me)))
    master = world.factory.create(0, rules=[summon])
    play(world)
    minion = world.characters[1]
    assert (minion.kind, minion.position, minion.state(Mind).friend) == ("soldier", (15, 2), master)


def test_the_inspector_shows_it():
    world = brawl([], compile=False)
    me, other = world.characters[0], world.characters[1]
    vars(me.state(Mind)).update(phase=Phase.WILD, threat={other: 2.5}, errand=Errand(Vec(1, 2)))
    me.team_state(Plan).log += range(9)
    shown = facts(world, me, why(world, 0))
    assert [shown["Mind"][row] for row in ("phase", "threat[soldier 1]", "errand.goal")] == ["WILD", 2.5, "(1, 2)"]
    assert (shown["Team's Plan"]["log[5]"], shown["Team's Plan"]["log[…]"]) == (5, "3 more")


def test_looking_changes_no_digest():
    world = brawl([], compile=False)
    before = world.digest()
    assert (world.characters[0].state(Mind), world.characters[0].team_state(Plan)) == (Mind(), Plan())
    assert world.digest() == before


def test_state_is_rewound_and_saved(tmp_path):
    bench = Workbench(brawl([Think()], compile=False, count=8))
    digests = []
    for tick in range(40):
        if tick == 20:
            bench.world.characters[0].state(Mind).count = -50
        bench.step()
        digests.append(bench.world.digest())
    save(bench.world, tmp_path / "a.save")
    for tick in (35, 3, 22):
        bench.seek(tick)
        assert bench.world.digest() == digests[tick - 1]
    assert load_scene(tmp_path / "a.save").digest() == digests[-1]


def test_state_crosses_borders(tmp_path):
    (tmp_path / "w.toml").write_text("size = 10\n[regions]\ngrid = 2\n")
    world = load_scene(tmp_path / "w.toml", compile=False)
    me = world.factory.create(0, (4.9, 0), rules=[always(lambda me: me.move_towards(me.position + Vec(1, 0)))])
    me.state(Mind).said, home = "away", world.find(me.id)[0]
    world.step(3 * world.stride + 10)
    region, me = world.find(me.id)
    assert (region != home, me.state(Mind).said) == (True, "away")


def test_an_edit_of_the_class_keeps_the_other_fields(world):
    def version(*fields):
        return make_dataclass("Edited", fields, namespace={"__module__": __name__})

    old = version(("kept", int, 0), ("dropped", str, ""), ("phase", Phase, Phase.CALM), ("retyped", str, ""))
    moved = Enum("Phase", "NEW WILD")
    new = version(("added", float, 1.5), ("phase", moved, moved.NEW), ("kept", float, 0), ("retyped", int, 7))
    me = world.factory.create(0, rules=[Rule.of(lambda me: me.state(new).added < 0, lambda me: None)])
    vars(me.state(old)).update(kept=3, dropped="x", phase=Phase.WILD, retyped="y")
    play(world)
    assert me.state(new) == new(1.5, moved.WILD, 3.0, 7)


@pytest.mark.parametrize("declared", [deque[int], list, object, int | str, list[complex]])
def test_a_field_that_cannot_be_kept_is_named(world, declared):
    odd = make_dataclass("Odd", [("fine", int, 0), ("queue", declared, None)])
    world.factory.create(0, rules=[always(lambda me: me.state(odd))])
    with pytest.raises(RuleError, match=r"Odd\.queue is declared as"):
        play(world)


def test_a_value_that_does_not_fit_is_named(world):
    def halve(me):
        me.state(Mind).errand.tries = me.tick / 2 if me.tick else 0

    world.factory.create(0, rules=[always(halve)])
    with pytest.raises(RuleError, match=r"Mind\.errand\.tries cannot hold 0\.5"):
        play(world, 2)


def test_state_that_grows_without_end_stops_with_the_rules_name():
    def hoard(me):
        me.state(Mind).said += me.state(Mind).said + "x"

    world = World()
    world.factory.create(0, rules=[always(hoard, "Hoard")])
    with pytest.raises(RuleError, match=r"Hoard.*too large"):
        play(world, 30)


@given(st.integers(-(2**63), 2**63 - 1), st.floats(), st.text(), st.sets(st.text()), st.none() | st.floats(-9, 9))
def test_what_is_stored_comes_back(count, fear, said, words, x):
    world = World(compile=False)
    me, errand = world.factory.create(0, rules=[]), Errand(x and Vec(x, -0.0)) if x else Errand()
    vars(me.state(Mind)).update(count=count, fear=fear, said=said, words=words, errand=errand)
    world.step()
    world.restore(world.snapshot())
    mind = me.state(Mind)
    assert (mind.count, mind.said, mind.words, mind.errand) == (count, said, words, errand)
    assert mind.fear == fear or (math.isnan(fear) and math.isnan(mind.fear))
    assert schema_of(Mind).words(mind) == schema_of(Mind).words(Mind(**vars(mind) | {"words": {*sorted(words)}}))

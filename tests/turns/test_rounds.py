from dataclasses import dataclass

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulebots import InputError, Rule, World, load_scene, save, why
from rulebots.rules import default_rules
from rulebots.turns import Trigger
from rulebots.workbench.bench import Workbench
from rulebots.workbench.check import check
from tests.tools import always, once
from tests.turns.boards import cell, row, staged


def melee(seed, count=3):
    world = World(seed=seed, size=14, systems={"turns": {}})
    for kind in ("soldier", "archer", "medic", "grenadier", "brute"):
        for team in (0, 1):
            world.factory.create_many(team, count, kind=kind)
    for kind in ("barrel", "trap", "rock"):
        world.factory.create_many(-1, 5, kind=kind)
    return world


def test_finding_an_enemy_is_free_and_each_step_and_blow_costs_a_point():
    world, _, pieces = staged("A..x", default_rules())
    world.step()
    assert (row(world), pieces["x"].health) == ("..Ax.....", 4)


@pytest.mark.parametrize(("cooldown", "blows"), [(0, 12), (1, 4), (2, 2)])
def test_diagonal_neighbours_are_in_reach_and_cooldowns_count_rounds(cooldown, blows):
    world, _, pieces = staged("A .x", default_rules(), cooldown=cooldown, damage=0.25)
    heard = []
    world.on_damage(lambda victim, amount: heard.append(amount))
    world.step(4)
    assert (pieces["x"].health, heard) == (5 - blows / 4, [0.25] * blows)


def test_the_higher_initiative_strikes_first_and_the_dead_do_not_strike_back():
    world, dead = World(size=4, systems={"turns": {}}), []
    world.on_death(dead.append)
    slow = world.factory.create(0, (0.5, 0.5), damage=5)
    world.factory.create(1, (1.5, 0.5), damage=5, initiative=1)
    world.step()
    assert (world.survivors(), dead, slow in world.characters) == ([0, 1], [slow], False)


def test_neither_team_gains_by_being_made_first():
    def winner(seed):
        world = World(seed=seed, size=4, systems={"turns": {}})
        for team in (0, 1):
            world.factory.create(team, (team - 0.5, 0.5), damage=5)
        return world.run(1)

    assert 12 <= sum(map(winner, range(40))) <= 28


def test_a_passive_rule_runs_once_a_turn_and_a_spell_costs_one_point():
    rest = always(lambda me: me.add_stat(me, "mana", me.dt))
    rest.passive = True
    spell = always(lambda me: [me.hurt(other, 1) for other in me.enemies_within(9)])
    world, _, pieces = staged("A.x.y", [rest, spell], mana=0)
    world.step()
    assert (pieces["A"].stats["mana"], pieces["x"].health, pieces["y"].health) == (1, 2, 2)


def test_effects_count_rounds():
    curse = once(lambda me: [me.give_effect(me.nearest_enemy(), name, 2) for name in ("poison", "stun")])
    world, _, pieces = staged("A.......x", [curse])
    world.actors[pieces["x"].id].rules = default_rules()
    world.step(4)
    assert (row(world), pieces["x"].health) == ("A.x......", 3)


def test_a_fighter_walks_round_walls_and_traps():
    world, _, pieces = staged("A#x .#. .^. ...", default_rules())
    world.step(2)
    assert (pieces["A"].health, pieces["x"].health) == (5, 4)


def test_a_rule_that_raises_leaves_its_choice_unmade():
    faulty = [True]

    def walk(me):
        me.memory["steps"] += 1
        me.move_towards(cell(8))
        assert not (faulty and me.memory["steps"] == 2)

    world, _, pieces = staged("A", [always(walk)])
    with pytest.raises(AssertionError):
        world.step()
    assert (world.tick, row(world), pieces["A"].memory["steps"]) == (0, ".A.......", 1)
    faulty.clear()
    world.step()
    assert (world.tick, row(world)) == (1, "...A.....")


def test_a_programs_commands_go_through_the_queue():
    _, turns, pieces = staged("Ax")
    pieces["A"].attack(pieces["x"])
    assert (turns.step().name, turns.advance(), pieces["A"].points, pieces["x"].health) == ("attack", pieces["A"], 2, 4)


def test_rules_finish_the_turn_of_a_piece_that_is_given_back():
    world, turns, pieces = staged("A.......x", default_rules())
    turns.take_over(pieces["A"])
    assert turns.advance() == pieces["A"]
    turns.order("move", cell(1))
    turns.give_back(pieces["A"])
    assert (turns.advance(), row(world), turns.round_is_over) == (None, "...A....x", True)


def test_the_last_blow_of_a_round_names_the_attacker():
    world, turns, pieces = staged("AxB", [])
    for name, harm in (("A", 2), ("B", 1)):
        pieces[name].hurt(pieces["x"], harm)
        turns.step()
        assert (world.tick, pieces["x"].last_attacker) == (0, pieces[name])


@settings(max_examples=5)
@given(st.integers(0, 999), st.integers(1, 300))
@example(seed=0, actions=24)  # a rock is hurt before the snapshot and again after it
def test_waiting_and_snapshots_between_any_two_actions_change_nothing(seed, actions):
    plain, shown, resumed = melee(seed, 2), melee(seed, 2), melee(seed, 2)
    turns, triggers = shown.systems["turns"], []
    turns.show_with(lambda happening: triggers.append(Trigger()) or triggers[-1])
    for _ in range(actions):
        if turns.step() is None:
            shown.step() if turns.round_is_over else triggers[-1].fire()
    resumed.restore(shown.snapshot())
    for world in (plain, shown, resumed):
        world.step(5 - world.tick)
    assert plain.digest() == shown.digest() == resumed.digest()


@settings(max_examples=4)
@given(st.integers(0, 999))
def test_searches_stay_exact_and_no_two_share_a_cell(seed):
    world = melee(seed)

    def audit(me):
        living = [other for other in world.characters if other.is_alive and other.kind != "trap"]
        foes = [other for other in living if me.is_enemy(other)]
        assert len({other.position for other in living}) == len(living)
        assert me.nearest_enemy() == min(foes, key=me.distance_to, default=None)
        assert me.enemies_within(4) == [other for other in foes if me.distance_to(other) < 4]

    for actor in world.actors:
        if actor.rules:
            actor.rules.insert(0, Rule.of(audit, print))
    world.step(3)


def test_a_save_in_the_middle_of_a_turn_resumes_there(tmp_path):
    world = load_scene("tactics")
    turns = world.systems["turns"]
    me = turns.advance()
    turns.order("move", me.position + (0, 1))  # noqa: RUF005
    save(world, tmp_path / "mid.save")
    resumed = load_scene(tmp_path / "mid.save")
    again = resumed.systems["turns"].advance()
    assert (again.id, again.position, again.points) == (me.id, (-5, 3), 2)
    assert (world.run(50), world.digest()) == (resumed.run(50), resumed.digest())


def test_rewind_keeps_a_round_that_was_played_by_hand():
    world, turns, _ = staged("A.......x", default_rules())
    bench, digests = Workbench(world), [world.digest()]
    turns.take_over(next(iter(world.characters)))
    for target in (cell(0, 3), None, cell(4, 5)):
        if target:
            turns.advance()
            turns.order("move", target)
        bench.step()
        digests.append(world.digest())
    turns.advance()
    for tick in (3, 0, 2, 1, 3):
        bench.seek(tick)
        assert world.digest() == digests[tick]


def test_why_explains_a_choice_in_the_middle_of_a_round():
    world = load_scene("tactics")
    turns = world.systems["turns"]
    turns.advance()
    turns.end_turn()
    knight, before = turns.advance(), world.digest()
    assert (why(world, knight).chosen, world.digest()) == ("Shove", before)


def test_one_push_wins_the_chain_reaction():
    world = load_scene("chain-reaction")
    world.step()
    assert (world.survivors(), [me for me in world.characters if me.kind == "barrel"]) == ([1, 0], [])


@pytest.mark.parametrize("scene", ["tactics", "chain-reaction"])
def test_the_scenes_come_out_clean(scene):
    assert check(scene).findings == []


def test_arrivals_take_the_nearest_free_cells_until_there_are_none():
    world = World(size=3, systems={"turns": {}})
    world.factory.create_many(0, 8, (0, 0, 0, 0), rules=[always(lambda me: me.spawn("fighter"))])
    world.step()
    assert len({me.position for me in world.characters}) == len(world.characters) == 9
    with pytest.raises(InputError, match="the board has 0 free cells"):
        world.factory.create(0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[turns]\npionts = 2", 'turns: no setting named "pionts". Did you mean "points"'),
        ("[turns]\npoints = 0", "points must be a whole number from 1 to 100"),
        ("[turns]\nboard = '.x ..'", "row 1: unknown sign 'x'"),
        ("[turns]\nboard = '.. .'", "board must be square"),
        ("[turns]\nboard = '.. ..'", "the board is 2 cells a side, but size is 30"),
        ("size = 7.5\n[turns]", "size counts cells"),
        ("collisions = true\n[turns]", "cannot be combined with collisions"),
    ],
)
def test_a_bad_section_is_explained(tmp_path, text, message):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_scene(path)


@dataclass
class Plan:
    turns: int = 0


def test_a_change_to_team_state_is_seen_by_the_next_piece():
    def count(me):
        me.team_state(Plan).turns += 1

    world, _, pieces = staged("AB", [always(count)])
    world.actors[pieces["B"].id].rules = [always(count)]
    world.step(2)
    assert pieces["A"].team_state(Plan).turns == 4


def test_a_newcomer_arrives_where_and_as_it_was_called():
    def call(me):
        me.spawn("medic", at=cell(4), state=Plan(7))
        me.spawn("brute", state=Plan(8))

    world, _, _ = staged("A", [always(call)], action_points=1)
    world.step()
    arrived = [(me.kind, me.position, me.state(Plan).turns) for me in world.characters]
    assert arrived[1:] == [("medic", cell(4), 7), ("brute", cell(1), 8)]


def test_nobody_is_revived_onto_a_full_board():
    world = World(size=1, compile=False, systems={"turns": {}})
    body = world.factory.create(0, rules=[], health=0)
    world.factory.create(0, rules=[always(lambda me: me.revive(body, 1))])
    world.step()
    assert not body.is_alive

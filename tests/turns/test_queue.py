import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Repository
from rulebots.turns import (
    Ability,
    Action,
    ActionList,
    ActionProcessor,
    Filter,
    IllegalOrder,
    Processor,
    QueueError,
    Trigger,
)


def test_the_library_needs_only_the_standard_library():
    code = "import sys, rulebots.turns; assert not {'llvmlite', 'numpy', 'arcade'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_done_holds_the_queue_even_against_urgent_actions():
    queue, log, landed = ActionProcessor(), [], Trigger()
    queue.add(Action(log.append, "jump", done=landed), Action(log.append, "walk"))
    assert queue.drain() == 1
    queue.urgent(Action(log.append, "duck"), Action(log.append, "roll"))
    assert (queue.drain(), queue.waiting, queue.current.args) == (0, True, ("jump",))
    landed.fire()
    queue.drain()
    assert log == ["jump", "duck", "roll", "walk"]


def test_an_action_that_goes_stale_while_it_holds_the_queue_lets_go():
    queue, died = ActionProcessor(), Trigger()
    queue.add(Action(int, done=Trigger(), stale=died), Action(int))
    queue.drain()
    died.fire()
    assert queue.drain() == 1


def test_conditions_are_judged_when_an_action_runs():
    queue, log = ActionProcessor(), []
    queue.add(Action(log.append, "a"), Action(lambda: ActionList([Action(log.append, len(log))])))
    queue.add(Action(log.append, "dropped", stale=Trigger(lambda: 1 in log)), Action(log.append, "z"))
    queue.drain()
    assert log == ["a", 1, "z"]


@given(st.recursive(st.integers(0, 9), lambda trees: st.lists(trees, max_size=4)))
def test_expansion_is_depth_first_and_skips_the_stale(tree):
    queue, log, odd = ActionProcessor(), [], Trigger(lambda: True)

    def action(node):
        if isinstance(node, list):
            return Action(lambda: ActionList(map(action, node)))
        return Action(log.append, node, stale=odd if node % 2 else None)

    queue.add(action(tree))
    queue.drain()
    assert log == [int(digit) for digit in str(tree) if digit in "02468"]


@pytest.mark.parametrize("how", ["returning", "adding"])
def test_endless_expansion_is_named_and_dropped(how):
    queue = ActionProcessor(max_depth=50)

    def echo():
        return ActionList([Action(echo)]) if how == "returning" else queue.add(Action(echo))

    queue.add(Action(echo))
    with pytest.raises(QueueError, match=r"echo\(\) expands without end"):
        queue.drain()
    assert len(queue) == 0


def test_a_game_that_queues_its_own_next_round_is_not_endless():
    queue, shown = ActionProcessor(max_depth=5), []

    def play():
        shown.append(Trigger())
        return ActionList([Action(int, done=shown[-1]), Action(play)])

    queue.add(Action(play))
    for _ in range(50):
        queue.drain()
        shown[-1].fire()
    assert len(shown) == 50


def test_a_done_that_never_fires_is_named():
    now = [0]
    queue = ActionProcessor(patience=5, clock=lambda: now[0])
    queue.add(Action(int, done=Trigger(), name="fade"), Action(int))
    queue.drain()
    now[0] = 6
    with pytest.raises(QueueError, match=r"fade\(\) has held the queue for 5 seconds"):
        queue.step()
    assert queue.drain() == 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda queue: Action(None), "takes a function"),
        (lambda queue: Action(int, done=lambda: True), "take a Trigger"),
        (lambda queue: queue.add(int), "holds only Actions"),
        (lambda queue: (queue.add(Action(queue.drain)), queue.step()), "stepped the queue that runs it"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises((TypeError, QueueError), match=message):
        mistake(ActionProcessor())


@dataclass
class Thing:
    parts: set


def test_a_processor_serves_those_who_match_when_their_action_runs():
    things, queue, woken = Repository(), ActionProcessor(), []
    for id, parts in enumerate([{"legs"}, {"legs", "asleep"}, set(), {"legs", "hat"}]):
        things.register(id, Thing(parts))
    Processor(queue, Filter("legs", "!asleep"), woken.append).process_all(things)
    assert len(queue) == 2
    things[0].parts.add("asleep")
    queue.drain()
    assert woken == [things[3]]


def test_an_ability_is_judged_when_ordered_and_again_when_it_runs():
    queue, holes, mole = ActionProcessor(), [], Thing({"spade"})

    class Dig(Ability):
        needs = Filter("spade")

        def objection(self, me, cell):
            return "there is a hole already" if cell in holes else None

        def actions(self, me, cell):
            yield Action(holes.append, cell)

    with pytest.raises(IllegalOrder, match='Cannot dig: it lacks the part "spade"'):
        Dig().order(Thing(set()), (0, 0))
    queue.add(Dig().order(mole, (0, 0)), Dig().order(mole, (0, 0)))
    queue.drain()
    assert holes == [(0, 0)]
    assert (Dig().can_act(mole), Dig().can_act(Thing(set()))) == (True, False)

"""Who runs which rule when: the queue of actors, and the steps of a tick.

Where every rule is compiled, machine code takes all the steps, and may even play many ticks, in one call.
"""

import ctypes
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, ENTER, EXIT, CompiledRule
from rulebots.engine.fields import Cells
from rulebots.engine.kernel import call_address, kernel, run_chain, service, share_of
from rulebots.engine.orders import LEAVE
from rulebots.engine.snapshot import Rules
from rulebots.engine.table import THIN, Table
from rulebots.engine.threads import Lane

HANDED_BACK, DECIDED, CROWDED = 1, 2, 3
"""Where machine code `stopped`: in a sweep, before `on_exit` for those who leave, or before squeezing out rows."""


class Step(NamedTuple):
    """One sweep of one rule."""

    rule: CompiledRule
    stage: int
    number: int
    """The rule's place in its list. One that is listed twice keeps its first place."""


class Batch:
    """A list of rules, which all who have it run together."""

    def __init__(self, rules: Rules, compiled: list[CompiledRule]) -> None:
        self.rules = rules
        self.leader, self.first_setting, self.has_followers = self, 0, False
        self.steps = [(rule, compiled.index(rule)) for rule in compiled]
        self.exits = any(rule.exits for rule in compiled)
        self.sweeps = [Step(rule, CHOOSE_WARILY if self.exits else CHOOSE, number) for rule, number in self.steps]
        if self.exits:
            distinct = dict.fromkeys(self.steps)
            self.sweeps += [Step(rule, EXIT, number) for rule, number in distinct if rule.exits]
            self.sweeps += [Step(rule, ENTER, number) for rule, number in distinct if not rule.passive]


@service
def group(table: Table, lists: int) -> None:
    """Fill the front of the queue with the present rows, group by group. `starts` says where each group begins."""
    _group(table, lists, table.regroup)
    table.regroup = 0


def _group(table: Table, lists: int, how: int) -> None:
    if how == THIN:
        _thin(table, lists)
    elif how:
        _sort(table, lists)


def _thin(table: Table, lists: int) -> None:
    start = out = 0
    for number in range(1, lists + 1):
        end = table.starts[number]
        for place in range(start, end):
            slot = table.queue[out] = table.queue[place]
            out += table.present[slot]
        start, table.starts[number] = end, out


def _sort(table: Table, lists: int) -> None:
    starts = table.starts
    for number in range(lists + 2):
        starts[number] = 0
    for slot in share_of(table):
        starts[table.group_of[table.rules[slot]] + 2] += table.present[slot]
    for number in range(lists):
        starts[number + 2] += starts[number + 1]
    for slot in share_of(table):
        if table.present[slot]:
            after = table.group_of[table.rules[slot]] + 1
            table.queue[starts[after]] = slot
            starts[after] += 1


@service
def pick_switchers(table: Table, stage: int, number: int, start: int, end: int, out: int) -> int:
    """Queue those who are still to leave rule `number`, or to enter it."""
    for place in range(start, end):
        slot = table.queue[place]
        last, chosen = table.choice[slot], table.next_choice[slot]
        if last != chosen and last >= 0 and not table.switched[slot] and (last if stage == EXIT else chosen) == number:
            table.queue[out] = slot
            out += 1
    return out


_CODE, _SYMBOLS, _SETTINGS, _STAGE, _NUMBER, _BATCH, _STEPS, _WIDTH = range(8)
CHUNK = 1024
"""So many rows go through a whole list before the next do, while what they read is still in the processor's cache."""


def write_plan(table: Table, batches: list[Batch]) -> None:
    """For `sweep_all`, which needs every rule to have its machine code."""
    cells = list(_cells(batches))
    table.resize({"plan": len(cells)})
    table.array("plan")[: len(cells)] = cells
    table.plan_length, table.lists, table.has_exits = len(cells), len(batches), any(batch.exits for batch in batches)


def undo(log: Cells[int], count: int) -> None:
    """Put back what machine code wrote for the actor at which it gave up."""
    for entry in reversed(range(count)):
        address, size = divmod(log[2 * entry], 16)
        getattr(ctypes, f"c_int{8 * size}").from_address(address).value = log[2 * entry + 1]


def copy_plan(table: Table, lane: Lane) -> None:
    plan = lane.arrays["plan"][: table.plan_length]
    plan[:] = table.array("plan")[: table.plan_length]
    plan[_SYMBOLS::_WIDTH] = [lane.symbols_for(address) for address in plan[_SYMBOLS::_WIDTH].tolist()]


def _cells(batches: Iterable[Batch]) -> Iterator[int]:
    for index, batch in enumerate(batches):
        for rule, stage, number in batch.sweeps:
            yield from (*rule.addresses, stage, number, index, len(batch.sweeps))


@service
def sweep_all(table: Table) -> bool:
    """Run every rule, as `Runner.choose` does. Returns False if one hands back; `stopped` then says where."""
    at = 0
    while at < table.plan_length:
        index, steps = table.plan[at + _BATCH], table.plan[at + _STEPS]
        for first in range(table.starts[index], table.starts[index + 1], CHUNK):
            if not _sweep_chunk(table, at, steps, first, min(first + CHUNK, table.starts[index + 1])):
                table.stopped, table.stopped_batch, table.stopped_chunk = HANDED_BACK, index, first
                return False
        at += steps * _WIDTH
    return True


def _sweep_chunk(table: Table, at: int, steps: int, first: int, last: int) -> bool:
    plan, waiting, start, end = table.plan, table.starts[table.lists], first, last
    for step in range(steps):
        stage, number = plan[at + _STAGE], plan[at + _NUMBER]
        if stage >= EXIT:
            end = pick_switchers(table, stage, number, first, last, waiting)
        table.stopped_step, table.stopped_end = step, end
        code, symbols, settings = plan[at + _CODE], plan[at + _SYMBOLS], plan[at + _SETTINGS]
        end = call_address(code, symbols, settings, stage, number, start, end, waiting) if start < end else waiting
        if end < 0:
            return False
        start, at = waiting, at + _WIDTH
    return True


@kernel
def sweep_share(table: Table, regroup: int) -> bool:
    """Run every rule for one thread's rows."""
    _group(table, table.lists, regroup)
    return sweep_all(table)


@kernel
def play_ticks(table: Table, ticks: int) -> int:
    """Play whole ticks until Python is needed. Returns how many."""
    for played in range(ticks):
        if table.regroup:
            group(table, table.lists)
        if not sweep_all(table):
            return played
        if table.has_exits and has_leavers(table):
            table.stopped = DECIDED
            return played
        if run_chain(table, 0, table.chain_length):
            table.stopped = CROWDED
            return played + 1
    return ticks


@service
def has_leavers(table: Table) -> bool:
    return any(table.order_what[order] == LEAVE for order in range(table.orders))

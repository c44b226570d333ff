"""Playing a round in machine code, for as far as nothing needs Python.

It stops only between two deeds or choices, having dropped a choice that it could not finish. So Python always
takes up a round that it might have played itself.
"""

from rulebots.combat.spawning import SPAWN
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import call_address, kernel, kernel_of
from rulebots.engine.orders import LEAVE, forget_rows
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch
from rulebots.turns.agenda import has_room
from rulebots.turns.choices import begin_choice, calls_for, end_choice, note_choice
from rulebots.turns.columns import TurnColumns
from rulebots.turns.deeds import do_next
from rulebots.turns.rounds import begin_turn, current, end_turn, has_more_to_choose

_END, _EXITS, _HEAD = range(3)
"""A script begins with where it ends, and whether its list has an `on_exit`."""
_CODE, _SYMBOLS, _SETTINGS, _STAGE, _NUMBER, _PASSIVE, _WIDTH = range(7)
"""Then it has these for each sweep. The code of a rule that runs as Python is 0."""


def sprint(table: TurnColumns, runner: Runner, begins_turns: bool) -> None:
    """Scripts are written afresh as they are needed, since Python may have changed any rule since the last time."""
    table.call_in_lent()
    if not (runner.may_be_bypassed and kernel_of(play_on).code_in(table).entry):
        return
    if len(table.array("script_of")) < len(runner.batches):
        table.resize({"script_of": 2 * len(runner.batches)})
    table.array("script_of")[:] = NOBODY
    if len(titles := [*map(table.code, table.proposed)]) > len(table.array("team_titles")):
        table.resize({"team_titles": len(titles)})
    table.array("team_titles")[: len(titles)], table.team_title_count = titles, len(titles)
    table.get_ready()
    end = 0
    while (number := play_on(table, begins_turns)) != NOBODY:
        table.script_of[number], end = end, _write_script(table, runner.batches[number], end)


def _write_script(table: TurnColumns, batch: Batch, start: int) -> int:
    end = start + _HEAD + _WIDTH * len(batch.sweeps)
    cells = [end, int(batch.exits)]
    for rule, stage, number in batch.sweeps:
        cells += [*(rule.addresses if rule.entry and rule.unchanged() else (0, 0, 0)), stage, number, rule.passive]
    if len(table.array("scripts")) < end:
        table.resize({"scripts": 2 * end})
    table.array("scripts")[start:end] = cells
    return end


@kernel
def play_on(table: TurnColumns, begins_turns: int) -> int:
    """Returns the number of a list whose script it lacks, or else NOBODY."""
    while has_room(table):
        if table.deeds:
            do_next(table)
        elif (me := current(table)) == NOBODY:
            if not begins_turns or begin_turn(table) == NOBODY:
                break
        elif (script := table.script_of[table.rules[me]]) == NOBODY:
            return table.rules[me]
        elif table.scripts[script + _END] == script + _HEAD or not has_more_to_choose(table, me):
            end_turn(table)
        elif _ask_rules(table, me, script):
            note_choice(table, me)
            end_choice(table, me)
        else:
            forget_rows(table, me, me + 1)
            break
    return NOBODY


def _ask_rules(table: TurnColumns, me: int, script: int) -> bool:
    """Returns False if this choice takes Python."""
    cells = table.scripts
    begin_choice(table, me)
    for at in range(script + _HEAD, cells[script + _END], _WIDTH):
        code, stage, number = cells[at + _CODE], cells[at + _STAGE], cells[at + _NUMBER]
        if not calls_for(table, me, stage, number, cells[at + _PASSIVE] != 0):
            continue
        if not code or call_address(code, cells[at + _SYMBOLS], cells[at + _SETTINGS], stage, number, 0, 1, 1) < 0:
            return False
    for order in range(table.orders):
        if table.order_what[order] == SPAWN or (table.order_what[order] == LEAVE and cells[script + _EXITS]):
            return False
    for title in range(table.team_title_count):
        if table.proposed[table.text(table.team_titles[title])][me]:
            return False
    return has_room(table)

"""A whole step as one call of machine code, which needs no Python and so can be shared among threads."""

from rulebots.combat.alliances import side_of
from rulebots.combat.health import living_teams
from rulebots.engine.compiled_rule import CHOOSE
from rulebots.engine.kernel import call_address, kernel
from rulebots.engine.schedule import play_ticks
from rulebots.env.seats import SeatColumns, call_roll, forget_look

DONE = -1


@kernel
def sprint(table: SeatColumns, ticks: int, code: int, symbols: int, settings: int) -> int:
    """Returns DONE if the battle goes on and all have looked around, or else how many ticks it has played."""
    played = play_ticks(table, ticks)
    if table.stopped or (end := call_roll(table)) == table.count:
        return played
    if not living_teams(table) & ~side_of(table, table.team[table.queue[table.count]]):
        return played
    result = call_address(code, symbols, settings, CHOOSE, 0, table.count, end, table.count)
    forget_look(table)
    return DONE if result >= 0 else played

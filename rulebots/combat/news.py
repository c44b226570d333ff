"""A tick's hits and deaths as numbers, for a game that reads them without slowing the tick to Python."""

from rulebots.combat.health import HURT, NEVER
from rulebots.combat.movement import MovementColumns
from rulebots.engine.fields import NOBODY, note, scratch, value
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics

HIT, DEATH = 0, 1
WIDTH = 6
"""An item's cells: its sort, two ids (whom it befell and the attacker, or NOBODY), the damage, x and y."""


class NewsColumns(MovementColumns, asleep="reporting"):
    """None of it is state, so a battle is the same with it and without."""

    reporting = value(int)
    news = scratch(float, lambda rows: 0)
    news_cells = value(int)
    told_death = note(NEVER)

    def start_reporting(self) -> None:
        self.wake("reporting")
        self.array("told_death")[:] = self.array("died_at")
        self.resize({})

    def resize(self, lengths: dict[str, int]) -> None:
        super().resize(lengths)
        if self.reporting:  # a resolver cannot ask for room, so there is always enough for every order and row
            super().resize({"news": WIDTH * (self.order_room + self.capacity)})


def _tell(table: NewsColumns, sort: int, slot: int, attacker: int, damage: float) -> None:
    news, at = table.news, table.news_cells
    news[at], news[at + 1], news[at + 2] = sort, table.id[slot], NOBODY if attacker == NOBODY else table.id[attacker]
    news[at + 3], news[at + 4], news[at + 5] = damage, table.next_x[slot], table.next_y[slot]
    table.news_cells = at + WIDTH


@kernel
def gather_news(table: NewsColumns) -> None:
    table.news_cells = untold = 0
    for order in range(table.orders):
        if table.order_what[order] == HURT and table.order_amount[order] < 0:
            _tell(table, HIT, table.order_target[order], table.order_source[order], -table.order_amount[order])
    for slot in range(table.count):  # without a branch, this is a few vector instructions
        untold |= table.died_at[slot] ^ table.told_death[slot]
    for slot in range(table.count if untold else 0):
        if table.died_at[slot] != table.told_death[slot]:
            table.told_death[slot] = table.died_at[slot]
            was_struck = table.hurt_at[slot] == table.died_at[slot]
            _tell(table, DEATH, slot, table.attacker[slot] if was_struck else NOBODY, 0.0)


NEWS = Mechanics(NewsColumns, resolvers={"notice": gather_news})

"""Growing old, and having children."""

import math

from rulebots.combat.health import HURT
from rulebots.combat.spawning import SPAWN
from rulebots.combat.teams import team_bit
from rulebots.engine.chance import chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import DT, TICKS_PER_SECOND
from rulebots.engine.orders import push
from rulebots.engine.space import ANY_KIND, nearest
from rulebots.life.columns import GROWN_UP, LifeColumns

_HARDINESS, _AGE, _HUNGER, _THIRST, _BIRTH = -32, -33, -34, -35, -36  # purposes for `chance`
_COURTING = math.inf  # with any limit, a race that has become rare finds no mates, and dies out
_CONTENT = 0.7  # nobody breeds who is hungrier or thirstier than this
_LABOUR = 0.2  # the hunger that a birth costs


def _draw(table: LifeColumns, me: int, purpose: int) -> float:
    drawn: float = chance(table.seed, table.id[me], table.tick, purpose)
    return drawn


def _begin_life(table: LifeColumns, me: int) -> None:
    """Founders differ in age and needs, or they would all drink, breed and die at once."""
    table.hardiness[me] = 0.8 + 0.4 * _draw(table, me, _HARDINESS)
    if table.born[me] == 0:
        table.lived[me] = 0.7 * max(table.lifespan[me], 0.0) * _draw(table, me, _AGE)
        if table.appetite[me] > 0 and table.hunger[me] == 0 and table.thirst[me] == 0:
            table.hunger[me], table.thirst[me] = 0.4 * _draw(table, me, _HUNGER), 0.4 * _draw(table, me, _THIRST)


def _grow_old(table: LifeColumns) -> None:
    for me in range(table.count):
        if table.health[me] == 0:
            table.doom[me] = 0.0
            continue
        if table.hardiness[me] == 0:
            _begin_life(table, me)
        table.lived[me] += DT
        if 0 < table.doom[me] <= DT or 0 < table.lifespan[me] * table.hardiness[me] <= table.lived[me]:
            push(table, HURT, me, me, 0, -table.max_health[me] - table.health[me])  # more than a meal can make good
        else:
            table.doom[me] = max(table.doom[me] - DT, 0.0)


def _breed(table: LifeColumns) -> None:
    """Each has one chance a second, which shrinks as the land fills. Bodies take up room until they are removed."""
    room = table.room_for - (table.count - table.gone)
    for me in range(table.count):
        if room <= 0 or table.health[me] == 0 or (table.tick + table.id[me]) % TICKS_PER_SECOND:
            continue
        is_fit = table.doom[me] == 0 and max(table.hunger[me], table.thirst[me]) < _CONTENT
        is_lucky = _draw(table, me, _BIRTH) < table.fertility[me] / 60 * room / table.room_for
        if is_fit and is_lucky and table.lived[me] >= GROWN_UP * table.lifespan[me]:
            race = team_bit(table.team[me])
            if nearest(table, me, race, race, ANY_KIND, _COURTING) != NOBODY:
                push(table, SPAWN, me, me, table.kind[me], 0.0)
                table.hunger[me] += _LABOUR if table.appetite[me] > 0 else 0.0
                room -= 1


def pass_time(table: LifeColumns) -> None:
    _grow_old(table)
    _breed(table)

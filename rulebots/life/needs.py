"""Hunger, thirst and venom, and carrying out what is done about them."""

from rulebots.combat.effects import EFFECT
from rulebots.combat.grid import WALL, cell_at
from rulebots.combat.health import HEAL, HURT
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.engine.orders import push
from rulebots.life.columns import (
    BERRIES,
    CLAIMED,
    DRINK,
    EAT,
    FLASK,
    PACK,
    PICK,
    SCAVENGE,
    SORT,
    SOURCE,
    STOCK,
    TAINTED,
    LifeColumns,
    X,
    Y,
)

INLAND = 0.88
"""The share of the way to the edge within which sources lie."""
SOW_X, SOW_Y = -30, -31  # purposes for `chance`
_TAINT = 3.0  # seconds of poison
_RATION = 0.5
_MEAL, _PANG = 0.25, 0.1  # shares of full health: what a meal heals, and what each second of want takes
_CHEW = TICKS_PER_SECOND // 2


def _claim(table: LifeColumns, me: int) -> float:
    claim: float = 1 + chance(table.seed, table.id[me], table.tick, CLAIM)
    return claim


def _drink(table: LifeColumns, me: int, source: int) -> None:
    if source == NOBODY:
        table.sips[me] -= 1
        table.thirst[me], table.effect_until["poison"][me] = max(table.thirst[me] - _RATION, 0.0), 0
    elif table.sources[SOURCE * source + SORT] == TAINTED:
        table.thirst[me] = 0.0
        push(table, EFFECT, me, me, table.code("poison"), _TAINT)
    else:
        table.thirst[me], table.sips[me], table.effect_until["poison"][me] = 0.0, FLASK, 0


def _strip(table: LifeColumns, me: int, body: int) -> None:
    food, water = min(table.rations[body], PACK - table.rations[me]), min(table.sips[body], FLASK - table.sips[me])
    meat = min(table.meat[body], PACK - table.rations[me] - food) if table.team[body] != table.team[me] else 0.0
    cuts = int(max(meat, 0.0))
    table.rations[body] -= food
    table.sips[body] -= water
    table.meat[body] -= cuts
    table.rations[me] += food + cuts
    table.sips[me] += water


def _do_deeds(table: LifeColumns) -> None:
    """A bush or a body serves one claimant a tick. The others may try again at once."""
    sources = table.sources
    for me in range(table.count):
        table.body_claim[me] = 0.0
    for me in range(table.count):
        at, body = table.deed_source[me], table.deed_body[me]
        no_body = body < 0 or table.present[body] == 0
        if (table.deed[me] == PICK and at < 0) or (table.deed[me] == SCAVENGE and no_body):
            table.deed[me] = 0  # it was asked for between ticks, and its object has gone since
        if table.deed[me] == PICK:
            sources[SOURCE * at + CLAIMED] = max(sources[SOURCE * at + CLAIMED], _claim(table, me))
        elif table.deed[me] == SCAVENGE:
            table.body_claim[body] = max(table.body_claim[body], _claim(table, me))
    for me in range(table.count):
        deed, at, body = table.deed[me], table.deed_source[me], table.deed_body[me]
        if deed == DRINK:
            _drink(table, me, at)
        elif deed == EAT:
            table.rations[me] -= 1
            table.hunger[me] = max(table.hunger[me] - _RATION, 0.0)
            push(table, HEAL, me, me, 0, _MEAL * table.max_health[me])
        elif deed == PICK and sources[SOURCE * at + CLAIMED] == _claim(table, me):
            sources[SOURCE * at + STOCK] -= 1
            table.rations[me] += 1
        elif deed == SCAVENGE and table.body_claim[body] == _claim(table, me):
            _strip(table, me, body)
        else:
            table.chewing[me] = max(table.chewing[me] - 1, 0)
            continue
        table.chewing[me] = _CHEW - 1


def _feel_needs(table: LifeColumns) -> None:
    for order in range(table.orders):
        source, target = table.order_source[order], table.order_target[order]
        if table.order_what[order] == HURT and source != NOBODY and source != target and table.venom[source] > 0:
            push(table, EFFECT, source, target, table.code("poison"), table.venom[source])
    for me in range(table.count):
        if table.health[me] > 0:
            appetite = max(table.appetite[me], 0.0)
            table.hunger[me] = min(table.hunger[me] + appetite * table.hunger_rate, 1.0)
            table.thirst[me] = min(table.thirst[me] + appetite * table.thirst_rate, 1.0)
            wants = int(table.hunger[me]) + int(table.thirst[me])
            if wants and (table.tick + table.id[me]) % TICKS_PER_SECOND == 0:
                push(table, HURT, me, me, 0, -wants * _PANG * table.max_health[me])


def _tend_sources(table: LifeColumns) -> None:
    """Berries grow, and whatever a wall has covered comes up somewhere else."""
    sources = table.sources
    for source in range(table.source_count):
        at = SOURCE * source
        sources[at + STOCK], sources[at + CLAIMED] = min(sources[at + STOCK] + table.regrow_rate, BERRIES), 0.0
        if table.terrain and table.ground[cell_at(table, sources[at + X], sources[at + Y])] == WALL:
            sources[at + X] = (2 * chance(table.seed, source, table.tick + 1, SOW_X) - 1) * INLAND * table.half_width
            sources[at + Y] = (2 * chance(table.seed, source, table.tick + 1, SOW_Y) - 1) * INLAND * table.half_height


def meet_needs(table: LifeColumns) -> None:
    _do_deeds(table)
    _feel_needs(table)
    _tend_sources(table)

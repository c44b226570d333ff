"""What holds a house back, in plain words, and the same for the whole town."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, scratch
from rulebots.engine.kernel import kernel
from rulebots.town.catalogue import DESIGNS, KINDS, RUIN, a, rings
from rulebots.town.columns import (
    BURNING,
    DESIRABILITY,
    FALL,
    FOOD,
    FOODS,
    GOODS,
    HOUSE,
    NEEDS,
    RELIGION,
    RISE,
    SERVICES,
    SIZE,
    STANDING,
    WATER,
    is_home,
    of_level,
)
from rulebots.town.needs import has_road, room_for, shortfall, supply
from rulebots.town.walkers import Streets, gate_of

PROBLEMS = (*NEEDS, "room", "a road", "ruin")
"""By the number of each one's bit."""
_ROOM, _ROAD, _RUIN = (1 << bit for bit in range(len(NEEDS), len(PROBLEMS)))
_ORDINALS = ("", "a second kind of ", "a third kind of ")
_MAKERS = {design.makes: kind for kind, design in DESIGNS.items()}


class Surveyed(Streets):
    problems = scratch(int)
    supplied = scratch(int)


@kernel
def gauge(table: Surveyed, need: int) -> None:
    """Note how much of a need each house has."""
    for slot in range(table.count):
        table.supplied[slot] = supply(table, slot, need) if is_home(table, slot) else 0


@kernel
def survey(table: Surveyed, first: int, end: int) -> None:
    """Note each building's problems, as bits."""
    for slot in range(first, end):
        kind, bits = table.kind[slot], 0
        if table.present[slot] and table.state[slot] != STANDING:
            bits = _RUIN
        elif is_home(table, slot):
            bits = shortfall(table, slot, 0) | (0 if has_road(table, slot) else _ROAD)
            if not bits and table.level[slot] < table.top:
                bits = shortfall(table, slot, 1)
                if of_level(table, table.level[slot] + 1, SIZE) > table.size[slot] and room_for(table, slot) == NOBODY:
                    bits |= _ROOM
        elif table.present[slot] and (table.sends[kind] >= 0 or table.makes[kind] >= 0 or table.trains[kind]):
            bits = _ROAD if gate_of(table, slot) == NOBODY else 0
        table.problems[slot] = bits


def problems(table: Surveyed) -> Array:
    survey(table, 0, table.count)
    return table.array("problems")[: table.count]


def hindrances(table: Surveyed) -> Counter[str]:
    bits = problems(table)
    return +Counter({name: int(np.count_nonzero(bits >> bit & 1)) for bit, name in enumerate(PROBLEMS)})


def advice(table: Surveyed, slot: int) -> list[str]:
    survey(table, slot, slot + 1)
    if (bits := table.problems[slot]) & _RUIN:
        return ["On fire" if table.state[slot] == BURNING else "In ruins"]
    lines = []
    if bits & _ROAD:
        lines.append("Needs a road within two tiles" if table.kind[slot] == HOUSE else "Needs a road beside it")
    for need in range(DESIRABILITY):
        if bits >> need & 1:
            lines += _lack(table, slot, need)
    if bits >> DESIRABILITY & 1:
        falling, level = shortfall(table, slot, 0), table.level[slot]
        wanted = of_level(table, level, FALL) if falling else of_level(table, level + 1, RISE)
        lines.append(f"Needs a desirability of {wanted}, and has {supply(table, slot, DESIRABILITY)}")
        lines += [
            f"{name.capitalize()} nearby spoils it by {-harm}" for harm, name in sorted(_spoilers(table, slot))[:3]
        ]
    if bits & _ROOM:
        size = of_level(table, table.level[slot] + 1, SIZE)
        lines.append(f"Needs room to grow to {size} by {size}")
    return lines


def _lack(table: Surveyed, slot: int, need: int) -> Iterator[str]:
    has, name = supply(table, slot, need), NEEDS[need]
    if need == WATER:
        yield "Needs clean water, from a fountain" if has else "Needs water, from a well or a fountain"
    elif need >= RELIGION:
        pair = SERVICES[2 * (need - RELIGION) :][:2]
        missing = [a(source) for source in pair if table.covered_until[source][slot] <= table.tick]
        yield f"Needs {_ORDINALS[has]}{name}, from {' or '.join(missing)}"
    else:
        yield f"Needs {_ORDINALS[has]}{name}"
        goods = [good for good in (FOODS if need == FOOD else [name]) if not table.stock[good][slot]]
        if table.covered_until["market"][slot] <= table.tick:
            yield "No market's walker comes by"
        elif not table.store_room:
            yield "The town has no store"
        elif not any(table.stores[GOODS.index(good)] for good in goods):
            yield f"The stores have no {goods[0]}: it comes from {a(_MAKERS[goods[0]])}"


def _spoilers(table: Surveyed, slot: int) -> Iterator[tuple[int, str]]:
    """What each bad neighbour takes from the house's best tile."""
    size, (row, column) = table.size[slot], divmod(table.tile[slot], table.side)
    up, across = divmod(int(table.grid("appeal")[row : row + size, column : column + size].argmax()), size)
    row, column, far = row + up, column + across, max(design.rings for design in DESIGNS.values())
    near = table.grid("owner")[max(row - far, 0) : row + far + 1, max(column - far, 0) : column + far + 1]
    for other in set(near.ravel().tolist()) - {NOBODY}:
        kind = KINDS[table.kind[other]] if table.state[other] == STANDING else "ruin"
        (bottom, left), span = divmod(table.tile[other], table.side), table.size[other] - 1
        distance = max(bottom - row, row - bottom - span, left - column, column - left - span)
        for harm in rings(DESIGNS.get(kind, RUIN))[distance - 1 : distance]:
            if harm < 0:
                yield harm, a(kind)

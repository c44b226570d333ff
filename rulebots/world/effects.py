"""Checking an effect that a user defines."""

import re
from collections.abc import Mapping

from rulebots.combat.effects import (
    CHANGEABLE,
    LARGEST,
    MAX_CHANGES,
    MAX_EFFECTS,
    NO_COLOR,
    STOCK_EFFECTS,
    Change,
    EffectColumns,
)
from rulebots.core.errors import InputError, suggest
from rulebots.world.colours import Color as Color
from rulebots.world.colours import read_colour
from rulebots.world.kinds import finite


def check_name(table: EffectColumns, name: str) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w '-]{0,59}", name)):
        raise InputError(f'an effect is named by a word or a few, such as "burn", not by {name!r}')
    if len({*table.effects, name}) > MAX_EFFECTS + len(STOCK_EFFECTS):
        raise InputError(f"a world has at most {MAX_EFFECTS} effects of your own")


def amount(name: str, given: float, lowest: float = 0) -> float:
    if not lowest <= (number := finite(name, given)) <= LARGEST:
        raise InputError(f"{name} must be from {lowest:,.0f} to {LARGEST:,.0f}, not {given}")
    return number


def checked_changes(table: EffectColumns, add: Mapping[str, float], multiply: Mapping[str, float]) -> dict[str, Change]:
    if not (isinstance(add, Mapping) and isinstance(multiply, Mapping)):
        raise InputError('add and multiply each take a number for a stat, as in multiply={"speed": 0.5}')
    known = [*CHANGEABLE, *(stat for stat in table.stats if stat not in table.declared_stats)]
    for stat in (*add, *multiply):
        if stat in (*table.declared_stats, "health") and stat not in known:
            raise InputError(f"an effect cannot change {stat}, but only {', '.join(CHANGEABLE)} and stats of your own")
        if stat not in known:
            raise InputError(f'no stat named "{stat}". {suggest(stat, known)} Give one of your own to a kind first')
    if len(stats := sorted({*add, *multiply})) > MAX_CHANGES:
        raise InputError(f"an effect changes at most {MAX_CHANGES} stats")
    return {
        stat: Change(
            amount(f"add.{stat}", add.get(stat, 0), -LARGEST), amount(f"multiply.{stat}", multiply.get(stat, 1))
        )
        for stat in stats
    }


def packed(color: Color | None) -> int:
    return NO_COLOR if color is None else int.from_bytes(read_colour(color))

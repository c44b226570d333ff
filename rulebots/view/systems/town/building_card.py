"""The card for one building: what it lacks, what it has, and for a house what its rules make of that."""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from rulebots.frame.palette import ACCENT, ALARM, CARD, FAINT, INK, NOTICE, Colour
from rulebots.town import House, Town
from rulebots.town.advice import advice
from rulebots.town.catalogue import DESIGNS, KINDS
from rulebots.town.columns import DISEASE, GOODS, HOUSE, RISKS, SERVICES, STANDING
from rulebots.view.controls import Controls, Page
from rulebots.view.inspector import heading_row, scrolling, value_rows
from rulebots.view.marks import Box, Mark, Plot, Text, close_button
from rulebots.view.rule_rows import ACROSS, Row, rule_rows
from rulebots.view.systems.town.icons import icon
from rulebots.view.systems.town.readings import town_of
from rulebots.view.systems.town.sprites import sprites_of
from rulebots.workbench.why import why

_HEADER, _PORTRAIT, _LETTERS = 64, 46, 40
LEAST_HEIGHT = _HEADER + 60


def building_card(controls: Controls, slot: int, page: Page, room: Box, close: Callable[[], object]) -> Iterator[Mark]:
    town = town_of(controls)
    table, left, top = town.table, room.left + 14, room.top
    kind, size = KINDS[table.kind[slot]], table.size[slot]
    title, remark = kind.capitalize(), f"{size} by {size}"
    town.clock.notice_ground()
    if table.state[slot] != STANDING:
        rebuilds = "It is rebuilt in time, if the treasury can pay" if town.clock.settings.rebuild else ""
        rows = [*_sentences(advice(table, slot), ALARM), *_sentences([rebuilds], FAINT)]
    elif table.kind[slot] == HOUSE:
        house: House = table.handle(slot)
        title, remark = town.levels[house.level - 1].name, f"Level {house.level} of {len(town.levels)}, {remark}"
        rows = [*_outlook(town, house), *_household(town, house), *_risks(town, slot, RISKS)]
        rows += [heading_row("Rules, in order", "on, move")]
        rows += rule_rows(controls, why(controls.battle.world, house), house)
    else:
        rows = list(_workplace(town, slot, kind))
    yield from scrolling(page, rows, room, _HEADER)
    sprite = int(sprites_of(table, np.array([slot]))[0])
    yield Plot(left, top + 12, _PORTRAIT, _PORTRAIT, icon(sprite, _PORTRAIT, CARD))
    yield Text(title, left + _PORTRAIT + 10, top + 25, size=14, bold=True, room=ACROSS - _PORTRAIT - 30)
    yield Text(remark, left + _PORTRAIT + 10, top + 46, FAINT, 10)
    yield from close_button(left + ACROSS - 18, top + 6, close)


def _outlook(town: Town, house: House) -> Iterator[Row]:
    lacks, is_top = town.advice(house), house.level == len(town.levels)
    if house.bad_days and lacks:
        yield heading_row("To keep its level")
    elif is_top:
        yield heading_row("At the top level")
    else:
        yield heading_row(f"To reach the next level, {town.levels[house.level].name}")
    if lacks:
        yield from _sentences(lacks, ALARM if house.bad_days else NOTICE)
    else:
        yield from _sentences(["It lacks nothing" if house.people else "It is waiting for migrants"], ACCENT)


def _household(town: Town, house: House) -> Iterator[Row]:
    yield heading_row("Household")
    yield from value_rows(
        {
            "people": f"{house.people:,} of {house.capacity:,}",
            "tax": f"{house.people * town.levels[house.level - 1].tax:,}",
            "water": ("none", "well", "clean")[house.has("water")],
            "desirability": str(house.has("desirability")),
        }
    )
    yield heading_row("Stock")
    stock: dict[str, object] = {good: f"{house.stock(good):,}" for good in GOODS if house.stock(good)}
    yield from value_rows(stock) if stock else _sentences(["Nothing"], FAINT)
    yield heading_row("Served by")
    served = ", ".join(service for service in SERVICES if house.cover(service))
    yield from _sentences([served.capitalize() or "No walker has come by"], INK if served else FAINT)


def _workplace(town: Town, slot: int, kind: str) -> Iterator[Row]:
    design = DESIGNS[kind]
    yield from _sentences(advice(town.table, slot), ALARM)
    yield from _sentences([design.purpose], INK)
    if design.appeal:
        effect = "Adds up to" if design.appeal > 0 else "Takes up to"
        reach = f"{design.rings} tile{'s' * (design.rings > 1)}"
        yield from _sentences([f"{effect} {abs(design.appeal)} desirability, within {reach}"], FAINT)
    if design.makes or kind in ("store", "market"):
        yield heading_row("In the town's stores", f"room for {town.table.store_room:,}")
        yield from value_rows({good: f"{amount:,}" for good, amount in town.stores.items()})
    if design.burns:
        yield from _risks(town, slot, RISKS[:DISEASE])


def _risks(town: Town, slot: int, risks: tuple[str, ...]) -> Iterator[Row]:
    yield heading_row("Risks", "each happens at 100%")
    yield from value_rows({risk: f"{min(town.table.risk[risk][slot], 1):.0%}" for risk in risks})


def _sentences(sentences: list[str], colour: Colour) -> Iterator[Row]:
    for sentence in sentences:
        for number, line in enumerate(lines := textwrap.wrap(sentence, _LETTERS)):
            yield Row(16 + 3 * (number == len(lines) - 1), partial(_line, line, colour))


def _line(line: str, colour: Colour, left: int, top: int) -> Iterator[Mark]:
    yield Text(line, left, top + 9, colour, 10, room=ACROSS + 6)

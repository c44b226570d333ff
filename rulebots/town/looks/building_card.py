"""The card for one building: what it lacks, what it has, and for a house what its rules make of that."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rulebots.frame import Heading, Note, Panel
from rulebots.frame.palette import ACCENT, ALARM, FAINT, INK, NOTICE, Colour
from rulebots.frame.rows import Row, Rules
from rulebots.town.advice import advice
from rulebots.town.catalogue import DESIGNS, KINDS
from rulebots.town.columns import DISEASE, GOODS, HOUSE, RISKS, SERVICES, STANDING
from rulebots.town.house import House
from rulebots.town.looks.art.icons import icon
from rulebots.town.looks.art.sprites import sprites_of
from rulebots.town.town import Town


def building_card(town: Town, slot: int) -> Panel:
    table = town.table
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
        rows += [Heading("Rules, in order", "on, move"), Rules(house)]
    else:
        rows = list(_workplace(town, slot, kind))
    portrait = partial(icon, int(sprites_of(table, np.array([slot]))[0]))
    return Panel(title, rows, remark, "right", icon=portrait, close="close_card")


def _outlook(town: Town, house: House) -> Iterator[Row]:
    lacks, is_top = town.advice(house), house.level == len(town.levels)
    if house.bad_days and lacks:
        yield Heading("To keep its level")
    elif is_top:
        yield Heading("At the top level")
    else:
        yield Heading(f"To reach the next level, {town.levels[house.level].name}")
    if lacks:
        yield from _sentences(lacks, ALARM if house.bad_days else NOTICE)
    else:
        yield Note("It lacks nothing" if house.people else "It is waiting for migrants", ACCENT)


def _household(town: Town, house: House) -> Iterator[Row]:
    yield Heading("Household")
    yield (
        {
            "people": f"{house.people:,} of {house.capacity:,}",
            "tax": f"{house.people * town.levels[house.level - 1].tax:,}",
            "water": ("none", "well", "clean")[house.has("water")],
            "desirability": str(house.has("desirability")),
        }
    )
    yield Heading("Stock")
    stock: dict[str, object] = {good: f"{house.stock(good):,}" for good in GOODS if house.stock(good)}
    yield stock or Note("Nothing", FAINT)
    yield Heading("Served by")
    served = ", ".join(service for service in SERVICES if house.cover(service))
    yield Note(served.capitalize() or "No walker has come by", INK if served else FAINT)


def _workplace(town: Town, slot: int, kind: str) -> Iterator[Row]:
    design = DESIGNS[kind]
    yield from _sentences(advice(town.table, slot), ALARM)
    yield Note(design.purpose, INK)
    if design.appeal:
        effect = "Adds up to" if design.appeal > 0 else "Takes up to"
        reach = f"{design.rings} tile{'s' * (design.rings > 1)}"
        yield Note(f"{effect} {abs(design.appeal)} desirability, within {reach}", FAINT)
    if design.makes or kind in ("store", "market"):
        yield Heading("In the town's stores", f"room for {town.table.store_room:,}")
        yield ({good: f"{amount:,}" for good, amount in town.stores.items()})
    if design.burns:
        yield from _risks(town, slot, RISKS[:DISEASE])


def _risks(town: Town, slot: int, risks: tuple[str, ...]) -> Iterator[Row]:
    yield Heading("Risks", "each happens at 100%")
    yield ({risk: f"{min(town.table.risk[risk][slot], 1):.0%}" for risk in risks})


def _sentences(sentences: list[str], colour: Colour) -> Iterator[Row]:
    return (Note(sentence, colour) for sentence in sentences if sentence)

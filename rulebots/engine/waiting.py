"""Commands that a program has given between ticks, as arrays for a snapshot. Mostly there are none."""

import functools

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Field, Shape
from rulebots.engine.orders import command
from rulebots.engine.table import Table

PREFIX = "waiting/"
ORDERS = ("order_what", "order_source", "order_target", "order_key", "order_amount")
KEY = "order_key."
"""Followed by a text, it names the array that lists the orders whose key stands for that text."""
WITH_TEXT: set[int] = set()


def command_with_text(name: str) -> int:
    """A command whose key is the code of a text. Codes differ from table to table, so a snapshot has the text."""
    WITH_TEXT.add(command(name))
    return command(name)


@functools.cache
def _commands(layout: type[Table]) -> list[tuple[str, Field, list[str]]]:
    """Each draft or mark that a command can leave, with the columns that hold its details."""
    fields = {name: field for name, field in layout.fields.items() if field.shape is Shape.ROWS}
    return [
        (name, field, [other for other in fields if fields[other].details == name])
        for name, field in fields.items()
        if field.wiped != bool(field.lands_in)
    ]


def capture(table: Table) -> dict[str, Array]:
    given: dict[str, Array] = {}
    for name, field, details in _commands(type(table)):  # type: ignore[arg-type]
        if name in table.declared:
            differs = table.array(name) != (table.array(field.lands_in) if field.lands_in else field.blank)
            if np.count_nonzero(differs):
                given[name] = table.array(name).astype(field.kind, copy=False)
                given |= {detail: np.where(differs, table.array(detail), 0) for detail in details}
    if not (given or table.orders):
        return {}
    present = table.array("present") != 0
    ids = np.append(np.where(present, table.array("id"), NOBODY), NOBODY)
    arrays = {
        name: ids[cells[present]] if table.declared[name].refers else cells[present] for name, cells in given.items()
    }
    return {PREFIX + name: cells for name, cells in (arrays | _orders(table, ids)).items()}


def _orders(table: Table, ids: Array) -> dict[str, Array]:
    """Those aimed at somebody who has gone would come to nothing."""
    live = np.flatnonzero(ids[table.array("order_target")[: table.orders]] != NOBODY)
    orders = {name: table.array(name)[live] for name in ORDERS} if len(live) else {}
    if orders:
        orders |= {name: ids[orders[name]] for name in ("order_source", "order_target")}
        keys, with_text = orders["order_key"], np.isin(orders["order_what"], list(WITH_TEXT))
        orders |= {KEY + table.text(code): np.flatnonzero(with_text & (keys == code)) for code in set(keys[with_text])}
        # A blow's key starts its striker's cooldown, for which there has to be a striker.
        is_blow = np.isin(orders["order_what"], [command("hurt"), command("heal")])
        keys[with_text | (is_blow & (orders["order_source"] == NOBODY))] = 0
    return orders


def restore(table: Table, arrays: dict[str, Array]) -> None:
    """Into a table that has just been restored. The names are without `PREFIX`."""
    table.reserve_orders(count := len(arrays.get("order_what", ())))
    for name, cells in arrays.items():
        if not name.startswith(KEY):
            refers = name in ("order_source", "order_target") or table.declared[name].refers
            table.array(name)[: len(cells)] = slots_of(table.array("id"), cells) if refers else cells
    for name in [name for name in arrays if name.startswith(KEY)]:
        table.array("order_key")[arrays[name]] = table.code(name.removeprefix(KEY))
    table.orders, table.commanded, table.held = count, int(bool(arrays)), None


def slots_of(ids: Array, wanted: Array) -> Array:
    slots = ids.searchsorted(wanted)
    return np.where(np.append(ids, NOBODY - 1)[slots] == wanted, slots, NOBODY)

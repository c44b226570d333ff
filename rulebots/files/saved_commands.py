"""Checking the commands that wait in a save. As with its other arrays, machine code makes indices of them."""

import numpy as np

from rulebots.combat.alliances import TALLY, TELL
from rulebots.combat.effects import EFFECT
from rulebots.combat.health import HEAL, HURT
from rulebots.combat.projectiles import WILD_GRENADE
from rulebots.combat.spawning import SPAWN
from rulebots.combat.stats import ADD_STAT, SET_STAT
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.table import Table
from rulebots.engine.waiting import KEY, ORDERS, WITH_TEXT
from rulebots.files.save_file import Damaged

_WHOLE = 2**53
_LARGEST = np.finfo(float).max


def check_commands(commands: dict[str, Array], state: dict[str, Array], table: Table, kinds: int) -> None:
    awake = {None, *(table.fields[name.partition(".")[0]].group for name in state)}
    for name, cells in commands.items():
        if name in ORDERS or name.startswith(KEY):
            length = len(commands.get("order_what", ()))
            _require(name, cells.dtype == (np.float64 if name == "order_amount" else np.int64))
            _require(name, ((cells >= 0) & (cells < length)).all() if name.startswith(KEY) else len(cells) == length)
            continue
        field = table.fields.get(name)
        if not (field and field.is_command and field.group in awake and name != "next_choice"):
            raise Damaged(f"it has an unknown command {name}")
        _require(
            name, len(cells) == len(state["id"]) and cells.dtype == (np.float64 if field.kind is float else np.int64)
        )
        high = _WHOLE if field.kind is int else state["half"] if field.lands_in in ("x", "y") else _LARGEST
        high = state[field.below] - 1 if field.below else WILD_GRENADE if name == "firing" else high
        low = -high if field.kind is float else min(field.blank, 0)
        _require(name, ((low <= cells) & (cells <= high)).all())
    if commands.keys() & set(ORDERS):
        _require("order_what", commands.keys() >= set(ORDERS))
        _check_orders(commands, state, table, kinds)


def _check_orders(orders: dict[str, Array], state: dict[str, Array], table: Table, kinds: int) -> None:
    what, source, target, key, amount = (orders[name] for name in ORDERS)
    _require("order_what", not np.isin(what, [SET_STAT, TELL, TALLY]).any())  # between ticks, those are done at once
    _require("order_target", np.isin(target, state["id"]).all())
    needs_no_source = (np.isin(what, [HURT, HEAL]) & (key == 0)) | ~np.isin(what, [HURT, HEAL, SPAWN])
    _require("order_source", (np.isin(source, state["id"]) | ((source == NOBODY) & needs_no_source)).all())
    _require("order_amount", not np.isnan(amount).any() and np.isfinite(amount[what == ADD_STAT]).all())
    _require("order_key", ((key >= 0) & (key < kinds))[what == SPAWN].all())
    lacks_text = np.isin(what, list(WITH_TEXT))
    for name in [name for name in orders if name.startswith(KEY)]:
        text, commands = name.removeprefix(KEY), what[orders[name]]
        is_stat = f"stats.{text}" in state or (text in state and table.fields[text].stat)
        _require(name, np.isin(commands, list(WITH_TEXT)).all() and (is_stat or ADD_STAT not in commands))
        _require(name, f"effect_until.{text}" in state or EFFECT not in commands)
        lacks_text[orders[name]] = False
    _require("order_key", not lacks_text.any())


def _require(name: str, holds: object) -> None:
    if not holds:
        raise Damaged(f"the waiting command {name} holds an impossible value")

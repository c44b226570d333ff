"""Giving a rule its state, and taking back what it has changed."""

from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.guard import Known
from rulebots.compiler.library.primitives import is_used
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import HandBack, compiled_as, fail, primitive, view
from rulebots.compiler.types import Box, Static, Value, static
from rulebots.core.errors import RuleError
from rulebots.engine.fields import NOBODY, Cells
from rulebots.engine.state import plumbing
from rulebots.engine.state.pool import StateColumns, add_run, holds
from rulebots.engine.state.schema import Schema, as_saved, carried_over, schema_of

STATES = "states"


@view
class Opened:
    """An object that a rule has been given. `place` is where it came from, and knows how to put it back."""

    __slots__ = ("schema", "cls", "made", "place")  # noqa: RUF023 - the constructor's order

    def __init__(self, schema: Schema, cls: type, made: Any, place: Any) -> None:
        self.schema, self.cls, self.made, self.place = schema, cls, made, place

    def close(self, table: StateColumns) -> None:
        words = self.schema.words(self.made)
        start = self.place.start(table, self.schema)
        if not holds(table, start, words):
            self.place.take(table, self, start, words)

    def differs(self, table: StateColumns, start: int, words: list[int]) -> bool:
        """Whether the rule changed it. Reading alone changes the words, if a fighter has gone or the class is new."""
        return words != self.schema.words(self.schema.read(table, start, self.cls))


@view
class Own:
    """The state of the fighter whose rule is running."""

    __slots__ = ("slot",)

    def __init__(self, slot: int) -> None:
        self.slot = slot

    def start(self, table: StateColumns, schema: Schema) -> int:
        return table.next_state_runs[schema.title][self.slot]

    def take(self, table: StateColumns, opened: Opened, start: int, words: list[int]) -> None:
        put_run(table, table.next_state_runs[opened.schema.title], self.slot, opened.schema, words)


@view
class Others(Own):
    __slots__ = ()

    def start(self, table: StateColumns, schema: Schema) -> int:
        return table.state_runs[schema.title][self.slot]

    def take(self, table: StateColumns, opened: Opened, start: int, words: list[int]) -> None:
        if opened.differs(table, start, words):
            fail("it changed the {} of another character, which it may only read", opened.schema.shape.field)


class Lent:
    """A fighter's state in the hands of the program, between ticks."""

    def __init__(self, me: Any) -> None:
        self.me = me

    def start(self, table: StateColumns, schema: Schema) -> int:
        return table.state_runs[schema.title][self.me._slot] if self.me._table is table else 0

    def take(self, table: StateColumns, opened: Opened, start: int, words: list[int]) -> None:
        if self.me._table is table and opened.differs(table, start, words):
            table.state_shapes[opened.schema.description]
            set_state(table, self.me._slot, opened.schema.title, words)


def put_run(table: StateColumns, cells: Cells[int], slot: int, schema: Schema, words: list[int]) -> None:
    table.state_shapes[schema.description]  # adds it if it is new
    table.put(cells, slot, add_run(table, words))


def set_state(table: StateColumns, slot: int, title: str, words: list[int]) -> None:
    """At once, outside any rule."""
    table.state_runs[title]  # adds it if it is new
    table.write(slot, {f"state_runs.{title}": add_run(table, words)})


def state_of(table: StateColumns, slot: int, cls: type) -> Any:
    if table.acting == NOBODY:
        return lend(table, Lent, table.handle(slot), cls)
    if slot == table.acting:
        return opened_once(table, Own(slot), cls)
    return open_state(table, Others(slot), cls)


def lend(table: StateColumns, place_of: Any, owner: object, cls: type) -> Any:
    """Whatever the program does to it counts, until the next tick begins."""
    if (key := (owner, cls)) not in table.lent:
        schema, place = schema_of(cls), place_of(owner)
        table.lent[key] = Opened(schema, cls, schema.read(table, place.start(table, schema), cls), place)
    return table.lent[key].made


def opened_once(table: StateColumns, place: Any, cls: type) -> Any:
    for opened in _opened(table):
        made = opened.made
        if isinstance(made, cls) and type(made) is cls and type(opened.place) is type(place):
            return made
    return open_state(table, place, cls)


def open_state(table: StateColumns, place: Any, cls: type) -> Any:
    schema, opened = schema_of(cls), _opened(table)
    made = schema.read(table, place.start(table, schema), cls)
    opened.append(Opened(schema, cls, made, place))
    return made


def close_states(table: StateColumns) -> None:
    """After each of a rule's methods."""
    opened, table.opened = table.opened, []
    for each in opened:
        each.close(table)


def _opened(table: StateColumns) -> list[Opened]:
    table.heed_lent()
    return table.opened


@compiled_as(_opened)
@primitive
def _in_arena(builder: Operators, table: Value) -> Value:
    builder.note_use(STATES)
    address = builder.emit(int, "get", detail=STATES)

    def make() -> Value:
        made = builder.call_library(plumbing.empty, static(list), builder.lift(Known(None, STATES)))
        builder.do("set", made.operand, detail=STATES)
        return made

    exists = numbers.truth(builder, numbers.of(address))
    return builder.either(exists, lambda: Value(Box(list, (STATES, None, list)), (address,)), make)


@compiled_as(close_states)
def _close_states(table: StateColumns) -> None:
    if is_used(STATES):
        opened: Any = _opened(table)
        for each in opened:
            each.close(table)
        opened.clear()


@compiled_as(schema_of)
@primitive
def _schema_of(builder: Operators, cls: Value) -> Value:
    if not isinstance(cls.type, Static):
        raise Refusal("works out which class of state it wants", "name the class")
    builder.watch(cls.type.known)
    try:
        return static(schema_of(cls.type.known.value))
    except (RuleError, TypeError) as error:
        raise Refusal(f"fails, since {error}", "") from None


@compiled_as(lend, carried_over, as_saved)
def _left_to_python(*arguments: Any) -> None:
    raise HandBack

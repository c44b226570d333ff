"""Lists, dicts and objects, which live in an arena that is emptied for each fighter.

Nobody declares what a list holds. Each place that makes one is a site, and whatever is put into one of a site's lists
widens the type of them all. If code was already written for the narrower type, the translation is done again.
"""

from collections.abc import Hashable

from rulebots.compiler.builder import Builder
from rulebots.compiler.ir import OUT_OF_ROOM, Operand, Symbol, kind_of
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.types import UNKNOWN, Record, Type, Value, join

ARENA, ARENA_LENGTH = Symbol("array", "arena"), Symbol("length", "arena")
Slot = tuple[Hashable, str]
"""A site, and one of the things that its objects hold."""


class Heap:
    def __init__(self) -> None:
        self._types: dict[Slot, Type] = {}
        self._relied_on: set[Slot] = set()
        self._measured: set[Slot] = set()
        self.is_outdated = False

    def start_again(self) -> None:
        self._relied_on, self._measured, self.is_outdated = set(), set(), False

    def admit(self, slot: Slot, new: Type) -> None:
        if new is UNKNOWN:
            raise Consequence
        if any(isinstance(part, Record) and hasattr(part.detail, "captured") for part in new.walk()):
            raise Refusal("stores a lambda or a generator", "store what it gives, or name a top-level function")
        old, width = self._types.get(slot), self._width(slot)
        self._types[slot] = join(old, new) if old else new
        if self._types[slot] != old:
            self.is_outdated |= slot in self._relied_on or (slot in self._measured and self._width(slot) != width)

    def holds_any(self, slot: Slot) -> bool:
        self._relied_on.add(slot)
        return slot in self._types

    def width(self, slot: Slot) -> int:
        """In words."""
        self._measured.add(slot)
        return self._width(slot)

    def _width(self, slot: Slot) -> int:
        return len(self._types[slot].kinds) if slot in self._types else 1

    def load(self, builder: Builder, slot: Slot, address: Operand, first: Operand) -> Value:
        """What is there, from word `first` on."""
        self._relied_on.add(slot)
        if slot not in self._types:  # nothing was ever put there
            builder.hand_back()
        operands = []
        for index, kind in enumerate(self._types[slot].kinds):
            place = builder.emit(int, "add", first, index) if index else first
            word = builder.emit(int if kind is bool else kind, "load", address, place, detail="arena")
            operands.append(builder.emit(bool, "ne", word, 0) if kind is bool else word)
        return Value(self._types[slot], tuple(operands))

    def store(self, builder: Builder, slot: Slot, address: Operand, first: Operand, value: Value) -> None:
        self.admit(slot, value.type)
        self._relied_on.add(slot)
        for index, operand in enumerate(value.widened(self._types[slot]).operands):
            place = builder.emit(int, "add", first, index) if index else first
            word = builder.emit(int, "convert", operand) if kind_of(operand) is bool else operand
            builder.do("store", address, place, word, detail="arena")


def allocate(builder: Builder, words: Operand) -> Operand:
    """The address of so many words, which may hold anything."""
    used = builder.emit(int, "get", detail="used")
    builder.check(builder.emit(bool, "below", words, builder.emit(int, "sub", ARENA_LENGTH, used)), OUT_OF_ROOM)
    builder.do("set", builder.emit(int, "add", used, words), detail="used")
    return builder.emit(int, "add", ARENA, builder.emit(int, "mul", used, 8))

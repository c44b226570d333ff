"""Writing one IR function: instructions, branches, loops, and the variables that flow through them."""

import functools
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NoReturn

from rulebots.compiler.ir import (
    HANDED_BACK,
    OUT_OF_BUDGET,
    Block,
    Function,
    Instruction,
    Kind,
    Operand,
    Temp,
    is_constant,
    kind_of,
)
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.types import NONE, NOTHING, UNKNOWN, Type, Union, Value, join

Arm = Callable[[], Value | None]


class Unreachable(Exception):
    """No path leads here, so there is no more to translate until the next label."""


class Retry(Exception):
    """A guess about this function was wrong, and has been put right."""


@dataclass
class Guesses:
    """What earlier tries at a function found out."""

    looping: dict[str, Type] = field(default_factory=dict)
    """The types of variables that change type in a loop."""
    maybe_unset: dict[str, None] = field(default_factory=dict)
    """The variables that are read where not every path has set them."""


class Label(list[tuple[Block, dict[str, Value], Value]]):
    """A place that paths jump to. Each brings its variables and a value, which are merged on landing."""


class Builder:
    def __init__(self, guesses: Guesses) -> None:
        self.guesses = guesses
        self.blocks: list[Block] = []
        self.block = self._new_block()
        self.variables: dict[str, Value] = {}
        self.checked = True
        """Whether ints must not wrap, indices must be in range and loops must end. Only our kernels go without."""
        self._temps = 0
        self._also_changing: frozenset[str] = frozenset()

    def fresh(self, of: Type) -> Value:
        """New temps, for a value that is defined elsewhere."""
        return Value(of, self.temps(of.kinds))

    def temps(self, kinds: Collection[Kind]) -> tuple[Temp, ...]:
        first, self._temps = self._temps, self._temps + len(kinds)
        return tuple([Temp(number, kind) for number, kind in enumerate(kinds, first)])

    def new_name(self) -> str:
        """For a variable that the source does not have."""
        self._temps += 1
        return f"({self._temps})"

    def emit(self, kind: Kind, op: str, *operands: Operand, detail: str = "") -> Temp:
        result = Temp(self._temps, kind)
        self._temps += 1
        self.block.instructions.append(Instruction((result,), op, operands, detail))
        return result

    def do(self, op: str, *operands: Operand, detail: str | Function = "", results: tuple[Temp, ...] = ()) -> None:
        self.block.instructions.append(Instruction(results, op, operands, detail))

    def negation(self, flag: Operand) -> Operand:
        return not flag if is_constant(flag) else self.emit(bool, "xor", flag, True)

    def select(self, flag: Operand, yes: Operand, no: Operand) -> Operand:
        return (yes if flag else no) if is_constant(flag) else self.emit(kind_of(yes), "select", flag, yes, no)

    def check(self, flag: Operand, excuse: int = HANDED_BACK) -> None:
        """Hand back unless the flag is set."""
        if flag is False:
            self.hand_back()
        if flag is not True:
            self.do("check", flag, excuse)

    def hand_back(self) -> NoReturn:
        raise Unreachable  # a block with no ending hands back

    def spend(self) -> None:
        """Machine code cannot hear Ctrl-C, so it counts its turns and gives up when they run out."""
        left = self.emit(int, "sub", self.emit(int, "get", detail="budget"), 1)
        self.do("set", left, detail="budget")
        self.check(self.emit(bool, "gt", left, 0), OUT_OF_BUDGET)

    def jump(self, label: Label, value: Value = NOTHING) -> NoReturn:
        label.append((self.block, dict(self.variables), value))
        raise Unreachable

    def flow(self, label: Label, arm: Arm) -> None:
        """Translate `arm`, and if its end can be reached, go on to the label with its value."""
        with suppress(Unreachable):
            value = arm() or NOTHING
            label.append((self.block, dict(self.variables), value))

    def fork(self, flag: Operand, yes: Label, no: Label) -> None:
        """Go to one label or the other. What follows must begin by landing on one."""
        if is_constant(flag):
            (yes if flag else no).append((self.block, dict(self.variables), NOTHING))
            return
        blocks = self._new_block(), self._new_block()
        self.block.end("branch", (flag,), *blocks)
        for label, block in zip((yes, no), blocks, strict=True):
            label.append((block, dict(self.variables), NOTHING))

    def land(self, label: Label) -> Value:
        """Go on from a label that all its jumps have reached. A variable that some of them lack is dropped."""
        if not label:
            raise Unreachable
        if len(label) == 1:
            self.block, self.variables, value = label[0]
            return value
        self.block = self._new_block()
        passed: list[list[Operand]] = [[] for _ in label]
        shared = [name for name in label[0][1] if all(name in variables for _, variables, _ in label)]
        self.variables = {name: self._merge([each[name] for _, each, _ in label], passed) for name in shared}
        value = self._merge([value for _, _, value in label], passed)
        for (block, _, _), operands in zip(label, passed, strict=True):
            block.end("jump", tuple(operands), self.block)
        return value

    def _merge(self, values: list[Value], passed: list[list[Operand]]) -> Value:
        if all(value is values[0] for value in values):
            return values[0]
        joined = functools.reduce(join, (value.type for value in values))
        merged: list[Operand] = []
        for choices in zip(*(value.widened(joined).operands for value in values), strict=True):
            if len(set(map(repr, choices))) == 1:  # `==` would not tell 0.0 from -0.0
                merged.append(choices[0])
                continue
            (parameter,) = self.temps([kind_of(choices[0])])
            self.block.parameters += (parameter,)
            merged.append(parameter)
            for operands, choice in zip(passed, choices, strict=True):
                operands.append(choice)
        return Value(joined, tuple(merged))

    def after(self, label: Label, arm: Arm) -> Arm:
        """An arm that begins at a label."""
        return lambda: self.land(label) and arm()

    def meet(self, *arms: Arm) -> Value:
        """Translate arms that each begin at a label, and go on from where they all end."""
        done = Label()
        for arm in arms:
            self.flow(done, arm)
        return self.land(done)

    def either(self, flag: Operand, yes: Arm, no: Arm = lambda: None) -> Value:
        if is_constant(flag):
            return (yes() if flag else no()) or NOTHING
        if_yes, if_no = Label(), Label()
        self.fork(flag, if_yes, if_no)
        return self.meet(self.after(if_yes, yes), self.after(if_no, no))

    def split(self, value: Value, then: Callable[[Value], Value | None]) -> Value:
        """Translate `then` for each type that the value may have.

        Where some types do not fit, such as None in `enemy.health`, Python will raise, so those hand back.
        """
        if value.type is UNKNOWN:
            raise Consequence
        if not isinstance(value.type, Union):
            return then(value) or NOTHING
        cases, done, refusals = value.cases, Label(), []
        for flag, case in cases:
            here, rest = Label(), Label()
            self.fork(True if case is cases[-1][1] else flag, here, rest)
            try:
                self.flow(done, self.after(here, functools.partial(then, case)))
            except Refusal as refusal:
                refusals.append(refusal)
            if not rest:
                break
            self.land(rest)
        if refusals and len(refusals) >= sum(case.type is not NONE for _, case in cases):
            raise refusals[0]
        return self.land(done)

    def loop(self, changing: Collection[str], turn: Arm) -> None:
        """Repeat `turn`, which leaves by jumping to a label, and assigns only the variables that are `changing`."""
        carried = {
            name: join(value.type, self.guesses.looping.get(name, value.type))
            for name, value in self.variables.items()
            if name in changing or name in self._also_changing
        }
        head, again = self._new_block(), Label()
        self._carry(carried, head)
        self.block = head
        for name, of in carried.items():
            temps = self.temps(of.kinds)
            self.variables[name], head.parameters = Value(of, temps), head.parameters + temps
        if self.checked:
            self.spend()
        self.flow(again, turn)
        if again:
            self.land(again)
            wider = {name: join(of, self.variables[name].type) for name, of in carried.items()}
            if wider != carried:
                self.guesses.looping |= {name: of for name, of in wider.items() if of != carried[name]}
                raise Retry
            self._carry(carried, head)

    def _carry(self, carried: dict[str, Type], head: Block) -> None:
        values = [self.variables[name].widened(of) for name, of in carried.items()]
        self.block.end("jump", tuple(operand for value in values for operand in value.operands), head)

    @contextmanager
    def changing(self, names: frozenset[str]) -> Iterator[None]:
        """Loops in here run the body of a `for` statement, which assigns these variables."""
        before, self._also_changing = self._also_changing, self._also_changing | names
        try:
            yield
        finally:
            self._also_changing = before

    def _new_block(self) -> Block:
        self.blocks.append(Block(len(self.blocks)))
        return self.blocks[-1]

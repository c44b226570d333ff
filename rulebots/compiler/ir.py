"""The typed IR: functions of blocks of instructions, on 64-bit ints, floats and bools.

Nothing of Python is left in it, so its text says all that the machine code will do, and the hash of that text is the
cache key. Any function may hand back: give up, so that Python does the work instead.
"""

import functools
import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

Kind = type[int] | type[float] | type[bool]
SMALL, TINY = 500, 40
"""A function of at most so many instructions, with all that it calls, is inlined. One of a container must be tiny."""


class Temp(NamedTuple):
    """The result of an instruction, or a parameter of a block."""

    number: int
    kind: Kind

    def __repr__(self) -> str:
        return f"%{self.number}"


class Symbol(NamedTuple):
    """An int that is supplied when the code is bound to a world, such as a column's address or a string's code."""

    role: str
    name: str

    def __repr__(self) -> str:
        return f"<{self.role} {self.name!r}>"


Operand = Temp | Symbol | int | float | bool


def kind_of(operand: Operand) -> Kind:
    return operand.kind if isinstance(operand, Temp) else int if isinstance(operand, Symbol) else type(operand)


def is_constant(operand: Operand) -> bool:
    return not isinstance(operand, tuple)


class Instruction(NamedTuple):
    """`machine/llvm.py` gives the meaning of each `op`."""

    results: tuple[Temp, ...]
    op: str
    operands: tuple[Operand, ...]
    detail: "str | Function" = ""

    def __str__(self) -> str:
        results = f"{_declared(self.results)} = " if self.results else ""
        return f"{results}{self.op} {self.detail}{list(self.operands)}"


@dataclass(eq=False)
class Block:
    """It ends in "jump", "branch" or "return". One that is never given an ending hands back."""

    number: int
    parameters: tuple[Temp, ...] = ()
    instructions: list[Instruction] = field(default_factory=list)
    ending: str = "hand back"
    operands: tuple[Operand, ...] = ()
    targets: tuple[int, ...] = ()

    def end(self, ending: str, operands: tuple[Operand, ...], *targets: "Block") -> None:
        self.ending, self.operands, self.targets = ending, operands, tuple(target.number for target in targets)

    def __str__(self) -> str:
        ending = f"{self.ending} {list(self.operands)}{''.join(f' b{target}' for target in self.targets)}"
        return "\n    ".join([f"  b{self.number}({_declared(self.parameters)}):", *map(str, self.instructions), ending])


def _declared(temps: tuple[Temp, ...]) -> str:
    return ", ".join([f"%{temp.number}: {temp.kind.__name__}" for temp in temps])


class Function:
    """Its parameters are those of its first block. Its name ends in a hash of its text, and so of all that it calls."""

    def __init__(self, name: str, blocks: list[Block], results: tuple[Kind, ...], is_bulky: bool = False) -> None:
        self.blocks, self.results = blocks, results
        instructions = [instruction for block in blocks for instruction in block.instructions]
        calls = [instruction.detail for instruction in instructions if isinstance(instruction.detail, Function)]
        self.callees: list[Function] = list(dict.fromkeys(calls))
        self.size: int = len(instructions) + sum(callee.size for callee in calls)
        self.is_inlined = self.size <= (TINY if is_bulky else SMALL)
        gives_up = any(each.op == "check" or each.op.endswith("exactly") for each in instructions)
        gives_up |= any(block.ending == "hand back" for block in blocks)
        self.may_hand_back: bool = gives_up or any(callee.may_hand_back for callee in calls)
        self.name = f"{name}.{hashlib.sha256(self.body.encode()).hexdigest()[:32]}"

    def __str__(self) -> str:
        return self.name

    @property
    def body(self) -> str:
        results = ", ".join(kind.__name__ for kind in self.results)
        return "\n".join([f"-> {results}{' inlined' * self.is_inlined}", *map(str, self.blocks)])

    @functools.cached_property
    def symbols(self) -> list[Symbol]:
        """Those that it uses itself."""
        operands = [each.operands for block in self.blocks for each in block.instructions]
        operands += [block.operands for block in self.blocks]
        return list(dict.fromkeys(each for some in operands for each in some if isinstance(each, Symbol)))


class Module:
    """An entry function, which returns one int, and all that it calls."""

    def __init__(self, entry: Function) -> None:
        self.entry = entry
        self.functions: dict[str, Function] = {}
        self._add(entry)
        self.symbols = tuple(sorted({symbol for function in self.functions.values() for symbol in function.symbols}))

    def _add(self, function: Function) -> None:
        if function.name not in self.functions:
            self.functions[function.name] = function
            for callee in function.callees:
                self._add(callee)

    def __str__(self) -> str:
        return "\n\n".join(f"{name} {function.body}" for name, function in self.functions.items())


HANDED_BACK, OUT_OF_BUDGET, OUT_OF_ROOM = range(-(2**63), -(2**63) + 3)
"""The excuses that an entry returns when it hands back. Anything greater is a result."""

"""From a function and the types of its arguments to an IR module.

Each routine is translated once for each set of argument types. What comes of our own code is shared by all
translations, so a new rule costs little more than its own lines.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from types import GeneratorType
from typing import NamedTuple

from rulebots.compiler import ir, library, numbers
from rulebots.compiler.builder import Guesses, Retry, Unreachable
from rulebots.compiler.guard import Guard
from rulebots.compiler.heap import Heap
from rulebots.compiler.operators import Body, Operators
from rulebots.compiler.refusal import Reason, Refusal
from rulebots.compiler.routine import Routine
from rulebots.compiler.statements import Statements
from rulebots.compiler.types import BOOL, INT, NONE, UNKNOWN, Box, Record, Type, Value

__all__ = ["Translation", "library"]

_DEEPEST_CALLS, _MOST_TRIES, _MOST_FUNCTIONS = 60, 40, 5000


class _Translated(NamedTuple):
    function: ir.Function
    result: Type | None
    """None if it always hands back."""
    is_portable: bool
    makes_containers: bool
    """If so, it is translated again for each line of the user's that leads to it, so that each has its own site."""


_SHARED: dict[Hashable, _Translated] = {}


class Translation:
    def __init__(self, function: object, parameters: Sequence[Type], budget: int, pause: Callable[[], None]) -> None:
        """`pause` is called often, and may take as long as it likes."""
        self.guard, self.heap = Guard(), Heap()
        self.reasons: list[Reason] = []
        self._function, self._parameters, self._budget = function, parameters, budget
        self._own: dict[Hashable, _Translated] = {}
        self._guesses: dict[Hashable, Guesses] = {}
        self._calling: list[Hashable] = []
        self._tries, self._pause = 0, pause

    def finish(self) -> ir.Module | None:
        """The module, or None if there are `reasons`."""
        try:
            entry = self._entry()
            while self.heap.is_outdated:
                self._tries += 1
                if self._tries > _MOST_TRIES:
                    raise Refusal("what its containers hold keeps nesting", "keep each to one sort of item")
                self.heap.start_again()
                self._own, self.reasons = {}, []
                entry = self._entry()
        except Refusal as refusal:
            self.reasons = self.reasons or [refusal.found_at or Reason(f"it {refusal.problem}", refusal.rewrite)]
        except RecursionError:
            self.reasons.append(Reason("it is nested too deeply", "split it into simpler steps"))
        self.reasons = sorted(set(self.reasons), key=lambda reason: (reason.file, reason.line, reason.problem))
        return None if self.reasons else ir.Module(entry)

    def _entry(self) -> ir.Function:
        builder = _FunctionBuilder(self, Guesses(), None)
        arguments = builder.take(self._parameters)
        builder.do("set", self._budget, detail="budget")
        with suppress(Unreachable):
            function = builder.lift(builder.known(self._function, "system"))
            result = builder.call(function, arguments)
            if result.type not in (NONE, BOOL, INT, UNKNOWN):
                raise Refusal(f"returns a {result.type}", "return an int, a bool or nothing")
            builder.block.end("return", (numbers.as_int(builder, result) if result.operands else 0,))
        return ir.Function("entry", builder.blocks, (int,))

    def translated(self, routine: Routine, types: dict[str, Type], origin: Hashable) -> _Translated:
        self._pause()
        key = routine, *types.items()
        own_key = key, origin if routine.is_portable else None
        if found := _SHARED.get(key) or self._own.get(key) or self._own.get(own_key):
            return found
        if key in self._calling or len(self._calling) > _DEEPEST_CALLS:
            raise Refusal(f"leads to {routine.name}, which calls itself", "use a loop")
        if len(self._own) > _MOST_FUNCTIONS:
            raise Refusal("leads to too much code", "split the rule")
        self._calling.append(key)
        try:
            result = self._translate(routine, types, origin, self._guesses.setdefault(own_key, Guesses()))
        finally:
            self._calling.pop()
        if result.is_portable:
            _SHARED[key] = result
        else:
            self._own[own_key if result.makes_containers else key] = result
        return result

    def _translate(self, routine: Routine, types: dict[str, Type], origin: Hashable, guesses: Guesses) -> _Translated:
        for _ in range(_MOST_TRIES):
            builder, result = _FunctionBuilder(self, guesses, origin), None
            arguments = dict(zip(types, builder.take([*types.values()]), strict=True))
            try:
                with suppress(Unreachable):
                    result = Statements(builder, routine, builder.reasons).translate(arguments)
                    builder.block.end("return", result.operands)
            except Retry:
                continue
            self.reasons += builder.reasons
            portable = builder.is_portable and routine.is_portable and all(of.is_portable for of in types.values())
            is_bulky = routine.is_portable and any(isinstance(part, Box) for of in types.values() for part in of.walk())
            function = ir.Function(routine.name, builder.blocks, result.type.kinds if result else (), is_bulky)
            return _Translated(
                function, result and result.type, portable, builder.makes_containers and routine.is_portable
            )
        raise Refusal(f"leads to {routine.name}, in which a variable keeps nesting", "keep it to one shape")


class _FunctionBuilder(Operators):
    def __init__(self, translation: Translation, guesses: Guesses, origin: Hashable) -> None:
        super().__init__(guesses, translation.guard, translation.heap, origin)
        self._translation = translation
        self.reasons: list[Reason] = []
        self._generators: list[Type] = []

    def take(self, parameters: Sequence[Type]) -> list[Value]:
        values = [self.fresh(parameter) for parameter in parameters]
        self.block.parameters = tuple(operand for value in values for operand in value.operands)  # type: ignore[misc]
        return values

    def run(self, routine: Routine, arguments: dict[str, Value]) -> Value:
        types = {name: value.type for name, value in arguments.items()}
        function, returns, is_portable, makes_containers = self._translation.translated(routine, types, self.origin)
        self.is_portable &= is_portable
        self.makes_containers |= makes_containers
        if returns is None:
            self.hand_back()
        if self.checked and function.size > ir.SMALL:  # calls alone can multiply without end
            self.spend()
        result = self.fresh(returns)
        operands = [operand for value in arguments.values() for operand in value.operands]
        self.do("call", *operands, detail=function, results=result.operands)  # type: ignore[arg-type]
        return result

    def resume(self, generator: Value, body: Body) -> None:
        of = generator.type
        assert isinstance(of, Record) and of.python is GeneratorType and isinstance(of.detail, Routine)
        if len(self._generators) > _DEEPEST_CALLS:
            raise Refusal(f"leads to {of.detail.name}, which calls itself", "use a loop")
        prefix, checked, origin = f"{len(self._generators)}:", self.checked, self.origin
        self._generators.append(of)
        self._forget(prefix)  # an earlier one may have been left by a `break`
        try:
            arguments = dict(zip(of.names, generator.parts, strict=True))
            Statements(self, of.detail, self.reasons, prefix).translate(arguments, body)
        finally:
            self._generators.pop()
            self.checked, self.origin = checked, origin
        self._forget(prefix)

    def _forget(self, prefix: str) -> None:
        self.variables = {name: value for name, value in self.variables.items() if not name.startswith(prefix)}

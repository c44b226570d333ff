"""One routine's variables while it is translated, and the reasons that are found in it."""

import ast
from types import FunctionType, GeneratorType

from rulebots.compiler.builder import Retry
from rulebots.compiler.guard import Known
from rulebots.compiler.library.iterators import once
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Consequence, Reason, Refusal
from rulebots.compiler.routine import Routine, assigned_from, names_in
from rulebots.compiler.source import Definition
from rulebots.compiler.types import UNKNOWN, UNSET, Record, Static, Value, record


class Scope:
    def __init__(self, builder: Operators, routine: Routine, reasons: list[Reason], prefix: str = "") -> None:
        self.builder, self.routine, self.reasons = builder, routine, reasons
        self.prefix = prefix
        """Keeps the variables of a generator apart from those of the function that it is translated into."""
        self.own = names_in(routine.node).own | {*routine.captured}
        self.is_users, self.is_checked = not routine.is_portable, routine.is_checked
        self.repeats_from: int | None = None
        """The line on which the outermost loop around this point begins."""

    def begin(self, arguments: dict[str, Value]) -> None:
        unset = (name for name in self.builder.guesses.maybe_unset if name.removeprefix(self.prefix) in self.own)
        self.builder.variables |= dict.fromkeys((name for name in unset if name.startswith(self.prefix)), Value(UNSET))
        for name, value in arguments.items():
            self.builder.variables[self.prefix + name] = self._usable_twice(value)

    def refused(self, node: ast.AST, refusal: Refusal) -> Value:
        """Note a reason and carry on. In our own code, it is left for the user's line that led here."""
        text = ast.unparse(node).splitlines()[0]
        problem = f"`{text if len(text) < 50 else text[:47] + '...'}` {refusal.problem}"
        reason = Reason(problem, refusal.rewrite, self.routine.file, getattr(node, "lineno", 0))
        if not self.is_users:
            refusal.found_at = refusal.found_at or reason
            raise refusal
        if not isinstance(refusal, Consequence):
            self.reasons.append(reason)
        return Value(UNKNOWN)

    def read(self, name: str) -> Value:
        builder = self.builder
        if name not in self.own:
            return builder.lift(builder.outer_name(self.routine.function, name))
        value = self._held(name)
        if UNSET not in value.type.cases:
            return value
        return builder.split(value, lambda case: builder.hand_back() if case.type is UNSET else case)

    def _held(self, name: str) -> Value:
        if (value := self.builder.variables.get(self.prefix + name)) is None:
            self.builder.guesses.maybe_unset[self.prefix + name] = None
            raise Retry
        return value

    def write(self, name: str, value: Value, line: int) -> None:
        self.builder.variables[self.prefix + name] = self._usable_twice(value)
        if self.is_users and self._closures_in(value):
            self.check_closures(value, assigned_from(self.routine.node, self.repeats_from or line))

    def _usable_twice(self, value: Value) -> Value:
        """A generator starts afresh in each loop that it is translated into, so a user's must note that it has run."""
        builder = self.builder
        if not (self.is_users and any(case.python is GeneratorType for case in value.type.cases)):
            return value
        return builder.split(value, lambda case: once(builder, case) if case.type.python is GeneratorType else case)

    def closure(self, node: Definition, defaults: dict[str, Value]) -> Value:
        """It takes the variables that it uses as they are now. `check_closures` sees that nobody can tell."""
        inner = names_in(node)
        captured = tuple(name for name in inner.mentioned if name in self.own and name not in inner.own)
        held = {name: self._held(name) for name in captured} | {f"{name}=": value for name, value in defaults.items()}
        routine = Routine(node, self.routine.function, self.routine.node, captured)
        return record(FunctionType, held.values(), tuple(held), routine)

    def check_closures(self, value: Value, changing: frozenset[str] | set[str]) -> None:
        """For a value that is kept while these variables change."""
        for closure in self._closures_in(value):
            if names := sorted(changing.intersection(closure.captured)):
                problem = f"keeps a lambda or generator that uses `{names[0]}`, which changes later"
                raise Refusal(problem, "pass that as an argument, or build a list")

    def _closures_in(self, value: Value) -> list[Routine]:
        details = (part.detail for part in value.type.walk() if isinstance(part, Record))
        return [detail for detail in details if isinstance(detail, Routine) and detail.outer is self.routine.node]

    def zero_argument_super(self) -> Value:
        builder, node = self.builder, self.routine.node
        me = self.read(node.args.args[0].arg).type if node.args.args and not self.routine.outer else None
        if not isinstance(me, Static):
            raise Refusal("is not in a method of the rule", "name the base class")
        cls = builder.outer_name(self.routine.function, "__class__")
        return builder.lift(Known(f"super({cls.path}, {me.known.path})", super(cls.value, me.known.value)))

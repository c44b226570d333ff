"""The patterns of a `match` statement."""

import ast
import functools
from collections.abc import Sequence

from rulebots.compiler.builder import Label
from rulebots.compiler.expressions import Expressions
from rulebots.compiler.library.iterators import contains
from rulebots.compiler.library.sequences import unpacked
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.types import Static, Value, constant, record

_MATCH_THEMSELVES = (bool, int, float, str, list, dict, set, frozenset, tuple)


def match_pattern(scope: Expressions, pattern: ast.pattern, subject: Value, otherwise: Label) -> None:
    """Go on, with the pattern's names set, only if the subject matches."""
    for name, value in _Matcher(scope, otherwise).match(pattern, subject).items():
        scope.write(name, value, pattern.lineno)


class _Matcher:
    """Names are set only once the whole pattern has matched, so each step returns those that it found."""

    def __init__(self, scope: Expressions, otherwise: Label) -> None:
        self.scope, self.builder, self.otherwise = scope, scope.builder, otherwise

    def require(self, test: Value) -> None:
        self.builder.fork(self.builder.truth(test), holds := Label(), self.otherwise)
        self.builder.land(holds)

    def match(self, pattern: ast.pattern, subject: Value) -> dict[str, Value]:
        builder = self.builder
        match pattern:
            case ast.MatchValue(value):
                self.require(builder.binary("eq", subject, self.scope.value(value)))
            case ast.MatchSingleton(value):
                self.require(builder.identical(subject, constant(value)))
            case ast.MatchAs(inner, name):
                return (self.match(inner, subject) if inner else {}) | ({name: subject} if name else {})
            case ast.MatchStar(name):
                return {name: subject} if name else {}
            case ast.MatchOr(choices):
                return _unpacked(self._first(choices, subject))
            case _:
                return _unpacked(builder.split(subject, functools.partial(self._shape, pattern)))
        return {}

    def _first(self, choices: list[ast.pattern], subject: Value) -> Value:
        done = Label()
        for choice in choices[:-1]:
            inner = _Matcher(self.scope, Label())
            self.builder.flow(done, lambda: _packed(inner.match(choice, subject)))  # noqa: B023 - called at once
            if not inner.otherwise:
                return self.builder.land(done)
            self.builder.land(inner.otherwise)
        self.builder.flow(done, lambda: _packed(self.match(choices[-1], subject)))
        return self.builder.land(done)

    def _shape(self, pattern: ast.pattern, subject: Value) -> Value:
        found: dict[str, Value] = {}
        for inner, part in self._parts(pattern, subject):
            found |= self.match(inner, part)
        return _packed(found)

    def _parts(self, pattern: ast.pattern, subject: Value) -> list[tuple[ast.pattern, Value]]:
        """Check the subject's shape, and pair each inner pattern with its part."""
        builder, cls = self.builder, subject.type.python
        if isinstance(subject.type, Static):
            builder.type_of(subject.type.known)
        match pattern:
            case ast.MatchSequence(patterns):
                self.require(constant(issubclass(cls, Sequence) and not issubclass(cls, str)))
                star = next((index for index, inner in enumerate(patterns) if isinstance(inner, ast.MatchStar)), None)
                length, least = builder.call_library(len, subject), constant(len(patterns) - (star is not None))
                self.require(builder.binary("eq" if star is None else "ge", length, least))
                return list(zip(patterns, unpacked(builder, subject, len(patterns), star), strict=True))
            case ast.MatchMapping(keys, patterns, None):
                self.require(constant(issubclass(cls, dict)))
                wanted = [self.scope.value(key) for key in keys]
                for key in wanted:
                    self.require(contains(builder, subject, key))
                return [(inner, builder.item(subject, key)) for inner, key in zip(patterns, wanted, strict=True)]
            case ast.MatchClass(name, patterns, attributes, by_name):
                self.require(builder.call_library(isinstance, subject, of := self.scope.value(name)))
                assert isinstance(of.type, Static)
                if of.type.known.value in _MATCH_THEMSELVES and len(patterns) == 1 and not attributes:
                    return [(patterns[0], subject)]
                names = [*getattr(of.type.known.value, "__match_args__", ())[: len(patterns)], *attributes]
                if len(set(names)) != len(patterns) + len(by_name):
                    builder.hand_back()
                return list(zip([*patterns, *by_name], [self.scope.attribute(subject, n) for n in names], strict=True))
        raise Refusal("is not among the patterns that compile", "leave out the `**`")


def _packed(found: dict[str, Value]) -> Value:
    """As one value, which branches can merge."""
    names = tuple(sorted(found))
    return record(tuple, [found[name] for name in names], names)


def _unpacked(found: Value) -> dict[str, Value]:
    return dict(zip(getattr(found.type, "names", ()), found.parts, strict=True))

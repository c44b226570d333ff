"""Stand-ins for a handle that note what is read through them. They know no member by name."""

from collections.abc import Iterator
from typing import Any

from rulebots.engine.handle import Handle


def shown(value: object) -> str:
    """A value, short enough for a line of them."""
    if isinstance(value, float):
        short = f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
        # 1.99999 must not read as 2 beside a test of `< 2`.
        return repr(float(value)) if float(short).is_integer() and float(short) != value else short
    if isinstance(value, tuple):
        return f"({', '.join(f'{part:.4g}' if isinstance(part, float) else shown(part) for part in value)})"
    return f'"{value}"' if isinstance(value, str) else repr(value)


class Trace:
    """What has been read so far, as `me.` would be followed in source."""

    def __init__(self, me: Handle) -> None:
        self.reads: dict[str, object] = {}
        self._stand_ins: dict[int, _StandIn] = {id(me): _StandIn(me, "", self)}
        self.me: Any = self._stand_ins[id(me)]

    def note(self, path: str, value: Any) -> Any:
        """Note a value, and return what the rule is to be given in its place."""
        if isinstance(value, Handle) or not hasattr(value, "_table"):
            self.reads.setdefault(path, value)  # a second `random()` is another value, but the first tells enough
        return self.stand_in(path, value)

    def stand_in(self, path: str, value: Any) -> Any:
        if isinstance(value, Handle):  # one for each, so that `is` works
            return self._stand_ins.setdefault(id(value), _StandIn(value, f"{path}.", self))
        return _View(value, path, self) if hasattr(value, "_table") else value


def _real(value: Any) -> Any:
    return value._real if isinstance(value, _StandIn) else value


class _StandIn:
    __slots__ = ("__weakref__", "_path", "_real", "_trace")
    _path: str
    _real: Any
    _trace: Trace

    def __init__(self, real: object, path: str, trace: Trace) -> None:
        for name, value in (("_real", real), ("_path", path), ("_trace", trace)):
            object.__setattr__(self, name, value)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # for isinstance
        return type(self._real)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._real, name)
        if name.startswith("_"):
            return member
        path = self._path + name if isinstance(self._real, Handle) else f"{self._path}.{name}"
        if not callable(member):
            return self._trace.note(path, member)

        def call(*arguments: Any, **keywords: Any) -> Any:
            result = member(*map(_real, arguments), **{key: _real(value) for key, value in keywords.items()})
            given = [*map(_spelled, arguments), *(f"{key}={_spelled(value)}" for key, value in keywords.items())]
            return self._trace.note(f"{path}({', '.join(given)})", result)

        return call

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._real, name, _real(value))

    def __eq__(self, other: object) -> bool:
        return bool(self._real == _real(other))

    def __hash__(self) -> int:
        return hash(self._real)

    def __repr__(self) -> str:
        return repr(self._real)


class _View(_StandIn):
    """For `memory`, `stats`, the result of a search, and the like."""

    __slots__ = ()

    def __getitem__(self, key: object) -> Any:
        return self._trace.note(f"{self._path}[{_spelled(key)}]", self._real[_real(key)])

    def __setitem__(self, key: object, value: object) -> None:
        self._real[_real(key)] = _real(value)

    def __len__(self) -> int:
        count: int = self._trace.note(f"len({self._path})", len(self._real))
        return count

    def __bool__(self) -> bool:
        return len(self) > 0 if hasattr(self._real, "__len__") else bool(self._real)

    def __iter__(self) -> Iterator[Any]:
        items = list(self._real)
        self._trace.note(f"len({self._path})", len(items))
        return (self._trace.stand_in(repr(item), item) for item in items)


def _spelled(argument: Any) -> str:
    return (argument._path.rstrip(".") or "me") if isinstance(argument, _StandIn) else shown(argument)

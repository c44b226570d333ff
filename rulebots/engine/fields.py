"""How a table class declares its arrays. A cell is a float64, or an int of 64 bits unless it says fewer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

N = TypeVar("N", int, float)
NOBODY = -1


class Cells(Protocol[N]):
    """An array as kernels and handles see it: a memoryview in Python, a pointer when compiled."""

    def __getitem__(self, index: int, /) -> N: ...

    def __setitem__(self, index: int, value: N, /) -> None: ...


class Shape(Enum):
    ROWS = auto()
    VALUE = auto()
    ARRAY = auto()
    FAMILY = auto()


@dataclass(frozen=True)
class Field:
    shape: Shape
    kind: type
    blank: float = 0
    bits: int = 64
    """Fewer save memory, for flags and for indices that have a limit. A snapshot has 64 whatever this says."""
    saved: bool = False
    """Whether it is state. The rest is the tick's working memory, or can be worked out again."""
    hashed: bool = True
    refers: bool = False
    """Whether its cells are slots of this table."""
    lands_in: str | None = None
    """The column that takes these values when the tick ends."""
    wiped: bool = False
    """Whether it goes back to blank when the tick ends."""
    length: Callable[[int], int] | None = None
    used: Callable[[Any], int] | None = None
    """How much of an array is state, given the table."""
    stat: bool = False
    group: str | None = None
    """The sleeping system that it belongs to."""
    local: bool = False
    """Whether it means something only in this table, so that a row which moves to another leaves it behind."""
    holds_tick: bool = False
    """Whether its cells are ticks of this table's clock, so that a row which moves to another has them converted."""
    details: str | None = None
    """The mark whose command it says more about."""
    below: str | None = None
    """The value that counts what its cells are indices of."""
    private: bool = False
    """Whether each thread has one of its own."""
    pooled: bool = False
    """Whether its cells say where runs of words begin in the table's pool, which may move them."""

    @property
    def dtype(self) -> str:
        return "float64" if self.kind is float else f"int{self.bits}"

    @property
    def is_command(self) -> bool:
        """Whether it holds what has been asked for in the coming tick."""
        return bool(self.wiped or self.lands_in or self.details) and not self.pooled


def column(kind: type[N], blank: float = 0, *, hashed: bool = True, local: bool = False, bits: int = 64) -> Cells[N]:
    """State with a cell for each row."""
    return _declare(Shape.ROWS, kind, blank, bits, saved=True, hashed=hashed, local=local)  # type: ignore[no-any-return]


def moment(blank: int = 0) -> Cells[int]:
    """A column that holds a tick, or else `blank`."""
    return _declare(Shape.ROWS, int, blank, saved=True, holds_tick=True)  # type: ignore[no-any-return]


def note(blank: int = 0) -> Cells[int]:
    """A cell that stays with its row, but is no part of the state."""
    return _declare(Shape.ROWS, int, blank)  # type: ignore[no-any-return]


def stat(default: float = 0) -> Cells[float]:
    """A column that kinds set, and rules read and change, by its name."""
    return _declare(Shape.ROWS, float, default, saved=True, stat=True)  # type: ignore[no-any-return]


def reference() -> Cells[int]:
    """A column that points at other rows, and follows them when they move."""
    return _declare(Shape.ROWS, int, NOBODY, 32, saved=True, refers=True)  # type: ignore[no-any-return]


def draft(of: str, kind: type[N]) -> Cells[N]:
    """What the column `of` will be once the tick ends. Rules write here, so that reads see the tick's start."""
    return _declare(Shape.ROWS, kind, lands_in=of)  # type: ignore[no-any-return]


def mark(
    blank: int = 0, lands_in: str | None = None, *, refers: bool = False, below: str | None = None, bits: int = 64
) -> Cells[int]:
    """A cell for each row that lasts one tick."""
    details = {"lands_in": lands_in, "refers": refers, "below": below}
    return _declare(Shape.ROWS, int, blank, bits, wiped=True, **details)  # type: ignore[no-any-return]


def detail(of: str) -> Cells[float]:
    """More about a command, which means something only where the mark `of` is set."""
    return _declare(Shape.ROWS, float, details=of)  # type: ignore[no-any-return]


def family(
    kind: type[N],
    *,
    refers: bool = False,
    drafts_of: str | None = None,
    cells: int | None = None,
    wiped: bool = False,
    pooled: bool = False,
) -> Mapping[str, Cells[N]]:
    """Columns that are added by name as the battle goes, or else arrays of so many `cells`."""
    length = None if cells is None else lambda rows: cells
    details = {"saved": not (drafts_of or wiped), "refers": refers, "lands_in": drafts_of, "length": length}
    details |= {"wiped": wiped, "pooled": pooled}
    return _declare(Shape.FAMILY, kind, NOBODY if refers else 0, **details)  # type: ignore[no-any-return]


def moments() -> Mapping[str, Cells[int]]:
    """A family of columns that each hold a tick, or else 0."""
    return _declare(Shape.FAMILY, int, saved=True, holds_tick=True)  # type: ignore[no-any-return]


def stored(kind: type[N], used: Callable[[Any], int]) -> Cells[N]:
    """State that is not by row. Its owner makes room with `resize`."""
    return _declare(Shape.ARRAY, kind, saved=True, length=lambda rows: 0, used=used)  # type: ignore[no-any-return]


def value(kind: type[N], *, saved: bool = False, private: bool = False) -> N:
    """One number for the whole table."""
    return _declare(Shape.VALUE, kind, saved=saved, private=private, length=lambda rows: 1)  # type: ignore[no-any-return]


def scratch(
    kind: type[N], length: Callable[[int], int] = lambda rows: rows, *, private: bool = False, bits: int = 64
) -> Cells[N]:
    """Working memory, whose length follows from how many rows the table has room for."""
    return _declare(Shape.ARRAY, kind, bits=bits, length=length, private=private)  # type: ignore[no-any-return]


def _declare(*arguments: Any, **keywords: Any) -> Any:
    return Field(*arguments, **keywords)

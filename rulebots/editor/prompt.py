"""A question that waits for its answer: a line to type, a list to choose from, or a list to search by typing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulebots.frame.palette import Colour

_LONGEST = 400  # letters


class Choice(NamedTuple):
    name: str
    value: Any
    about: str = ""
    source: str = ""
    swatch: Colour | None = None


@dataclass
class Prompt:
    title: str
    accept: Callable[[Any], object]
    """Is given a choice's value, or the text. If it raises `InputError`, the prompt stays, with that as its `error`."""
    text: str = ""
    choices: Sequence[Choice] = ()
    typed: str | None = ""
    """None if there is nothing to type."""
    takes_text: bool = True
    """Whether text that matches no choice is an answer."""
    row: int = 0
    error: str | None = None
    first: int = field(default=0, init=False)  # the top row in view
    is_offered: bool = field(default=True, init=False)
    """Whether the text is still the one that it began with, which typing replaces."""

    @property
    def matches(self) -> list[Choice]:
        """Those that have every word that is typed: first in their names, and then in what is said of them."""
        words = (self.typed or "").lower().split()
        found = [
            it for it in self.choices if all(word in f"{it.name} {it.about} {it.source}".lower() for word in words)
        ]
        return sorted(found, key=lambda it: ([it.name.lower()] != words, any(w not in it.name.lower() for w in words)))

    def type(self, letters: str) -> None:
        if self.typed is not None and (letters := "".join(filter(str.isprintable, letters))):
            self._retype(self.typed * (not self.is_offered) + letters)

    def rub_out(self) -> None:
        if self.typed is not None:
            self._retype(self.typed[:-1] * (not self.is_offered))

    def point_at(self, row: int) -> None:
        self.row = max(min(row, len(self.matches) - 1), 0)

    def move(self, rows: int) -> None:
        self.is_offered = False
        self.point_at(self.row + rows)

    def _retype(self, text: str) -> None:
        self.typed, self.is_offered, self.row, self.error = text[:_LONGEST], False, 0, None

"""A value that can be changed: with a slider, a switch, a list of choices or by typing."""

import math
import tomllib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulebots.core.errors import InputError
from rulebots.editor.data import got, put, tidy
from rulebots.editor.draft import Draft
from rulebots.editor.prompt import Choice, Prompt
from rulebots.editor.saving.spelling import spelled
from rulebots.files.problems import Place, shown
from rulebots.frame.palette import Colour


class Span(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, usual: float, whole: bool = False) -> "Span":
        """From 0 to a round number, a few times the usual one."""
        size = 3 * abs(usual) if usual and math.isfinite(usual) else 10
        power = 10.0 ** math.floor(math.log10(size))
        high = next(power * times for times in (1, 2, 5, 10) if power * times >= size)
        step = 10.0 ** math.floor(math.log10(high / 50))
        return cls(-high if usual < 0 else 0, max(high, 10) if whole else high, max(step, 1) if whole else step)

    def at(self, share: float) -> float:
        return tidy(max(self.step * round((self.low + share * (self.high - self.low)) / self.step), self.low))

    def share_of(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


class Knob(NamedTuple):
    label: str
    value: Any
    set: Callable[[Any], object]
    """With None, it goes back to its default."""
    span: Span | None = None
    choices: Callable[[], Sequence[Choice]] | None = None
    takes_text: bool = True
    hint: str = ""
    depth: int = 0
    is_given: bool = True
    """Whether the scene says it, or else leaves it to a default."""
    swatch: Colour | None = None

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return "no limit" if self.value == math.inf else f"{self.value:g}"
        return "" if self.value is None else self.value if isinstance(self.value, str) else spelled(self.value)

    def prompt(self) -> Prompt:
        title = self.label[:1].upper() + self.label[1:]
        if self.choices:
            choices = self.choices()
            row = next((row for row, it in enumerate(choices) if self.value in (it.value, it.name)), 0)
            return Prompt(title, self._take, self.hint, choices, "", self.takes_text, row)
        text = self.hint or "Leave it empty for the default." * (self.span is not None)
        return Prompt(title, self._take, text, typed="" if self.value == math.inf else self.text)

    def _take(self, answer: Any) -> None:
        if not isinstance(answer, str):
            self.set(answer)
        elif not (text := answer.strip()):
            self.set(None)
        elif self.span:
            self.set(_parsed(text.replace(",", "."), "a number"))
        elif text[0] in "[{" or not (self.choices or self.value is None or isinstance(self.value, str)):
            self.set(_parsed(text, "written as in a scene file"))
        else:
            self.set(text)


def _parsed(text: str, demand: str) -> Any:
    try:
        return tomllib.loads(f"it = {'0' * text.startswith('.')}{text}")["it"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise InputError(f"{shown(text)} is not {demand}") from None


def knob_at(draft: Draft, place: Place, label: str, default: Any = None, **details: Any) -> Knob:
    """For a key of the scene."""

    def set(value: Any) -> None:
        draft.edit(f"changing {label}", put(draft.data, place, None if value == default else value))

    value = got(draft.data, place)
    return Knob(label, default if value is None else value, set, is_given=value is not None, **details)

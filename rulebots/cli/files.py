"""The files that a command writes as it goes."""

from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

from rulebots.core.errors import InputError

T = TypeVar("T")


class Files(ExitStack):
    """An error before `finish` discards them all. From then on, one that fails does not take the others with it."""

    def __init__(self) -> None:
        super().__init__()
        self._each: list[ExitStack] = []

    def open(self, file: AbstractContextManager[T]) -> T:
        self._each.append(own := self.enter_context(ExitStack()))
        return own.enter_context(file)

    def finish(self) -> list[str]:
        """Complete them, the last first. Returns what is to be said of those that could not be written."""
        refusals = []
        for own in reversed(self._each):
            try:
                own.close()
            except InputError as refusal:
                refusals.append(str(refusal))
        return refusals

"""Why something stays in Python."""

from pathlib import Path
from typing import NamedTuple

ANY_REWRITE = "see docs/reference/compiler.md for what compiles"


class Refusal(Exception):
    """Raised where the trouble is found. The nearest line of the author's own code turns it into a `Reason`."""

    def __init__(self, problem: str, rewrite: str = ANY_REWRITE) -> None:
        super().__init__(problem)
        self.problem, self.rewrite = problem, rewrite
        self.found_at: Reason | None = None
        """The place in our own code, in case no user's code led there."""


class Consequence(Refusal):
    """Something failed only because it uses the result of what was refused before. It is not worth listing."""

    def __init__(self) -> None:
        super().__init__("uses something that does not compile")


class Reason(NamedTuple):
    problem: str
    rewrite: str = ""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = f" ({Path(self.file).name}, line {self.line})" if self.file else ""
        return f"{'; '.join(filter(None, [self.problem, self.rewrite]))}{place}"

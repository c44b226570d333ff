"""A function may run a rewritten copy of its code. Whatever reads or names code goes by the one that was written."""

from dataclasses import dataclass
from types import CodeType


@dataclass(frozen=True)
class Original:
    """The last constant of a copy."""

    code: CodeType


def as_written(code: CodeType) -> CodeType:
    last = code.co_consts[-1] if code.co_consts else None
    return last.code if isinstance(last, Original) else code

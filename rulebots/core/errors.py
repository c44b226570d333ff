"""Errors that name the place, the cause and the way out."""

import difflib
import os
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_STOCK_RULES = f"{_PACKAGE}rules{os.sep}"
_SCENES = f"{_PACKAGE}scenes{os.sep}"
PRIVATE_PACKAGE = "_rulebots_folder_"
"""How the name begins under which a scene's folder is imported."""


class InputError(ValueError):
    """A file, argument or value that cannot be used."""


class RuleError(RuntimeError):
    """A rule asked for something that the tick does not allow."""


def closest(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {word.casefold(): word for word in valid}
    matches = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def suggest(name: object, valid: Iterable[str]) -> str:
    """The sentence that follows "no such name"."""
    words = sorted(set(valid))
    if match := closest(str(name), words):
        return f'Did you mean "{match}"?'
    return f"Choose from: {', '.join(words[:20])}{', ...' * (len(words) > 20)}." if words else "There are none."


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The part of a traceback that a rule's author wrote."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [f.filename.startswith(_PACKAGE) and not f.filename.startswith((_STOCK_RULES, _SCENES)) for f in frames]
    first = ours.index(True) if True in ours else 0  # whoever called us comes before
    return [frame for frame, skip in zip(frames[first:], ours[first:], strict=True) if not skip]


def blame(error: Exception, rule: str, circumstances: str) -> None:
    """Mark an error as coming from a rule. It keeps its type, so a program can catch what its rule raised."""
    if blamed_rule(error):
        return
    frames = users_frames(error)
    place = f"{rule} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else rule
    if isinstance(error, RuleError):
        error.args = (f"{place}: {error}",)
    error.add_note(f"In rule {place}, {circumstances}.")
    vars(error)["_rule"] = rule


def blamed_rule(error: BaseException) -> str | None:
    return vars(error).get("_rule")


def describe(error: BaseException) -> str:
    """An error as a traceback of the user's own frames."""
    lines = traceback.format_list(users_frames(error)) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()


def without_private_names(text: str) -> str:
    """A message about a module, with the name that its author knows it by."""
    return re.sub(rf"{PRIVATE_PACKAGE}\w+\.", "", text)


@contextmanager
def users_code(failure: str) -> Iterator[None]:
    """Whatever goes wrong inside is bad input, with the line where it did."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(without_private_names(f"{failure}: {kind}{cause}{_line_of(error)}")) from error


def _line_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f" ({Path(error.filename).name}, line {error.lineno})"
    library = str(Path(traceback.__file__).parent)
    frames = [frame for frame in users_frames(error) if not frame.filename.startswith(("<", library))]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""

"""The options that the lab's four commands share, declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from rulebots.cli.options import AsJson
from rulebots.core.errors import InputError

T = TypeVar("T")

_BATTLES = "Seeds to play each scene, change, candidate or pairing on."
_SWAP = "Play every seed again with the two teams' starting places swapped."
_MAX_TICKS = "Call a stalemate after this many ticks, not 10,800."
_REPORT = "Write an .html page with the tables, the plot, and replays of telling battles."
_SCENES = "Write every variant that is played to this folder, so that any battle can be watched."

Workers = Annotated[int | None, Option(metavar="N", help="Use this many processes, not one for each core.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")]

# A command names these for itself, since it may have its own default or no use for them.
Battles = Annotated[int, Option("--battles", metavar="N", help=_BATTLES)]
Kinds = Annotated[list[str] | None, Option("--kind", metavar="KIND", help="A kind of fighter to change. Repeatable.")]
Team = Annotated[str | None, Option("--team", metavar="TEAM", help="Whose wins count: a name or a number.")]
Swap = Annotated[bool, Option("--swap", help=_SWAP)]


@dataclass(frozen=True, kw_only=True)
class LabOptions:
    """Each field is an option of every command."""

    seed: Annotated[int, Option(metavar="N", help="The first seed. The rest follow it.")] = 0
    max_ticks: Annotated[int | None, Option(metavar="N", help=_MAX_TICKS)] = None
    workers: Workers = None
    cluster: Cluster = None
    as_json: AsJson = False
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each battle.")] = None
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the result as PNG, SVG or PDF.")] = None
    report: Annotated[Path | None, Option(metavar="FILE", help=_REPORT)] = None
    scenes: Annotated[Path | None, Option(metavar="DIR", help=_SCENES)] = None


def by_name(option: str, given: list[str] | None, form: str, read: Callable[[str], T]) -> dict[str, T]:
    """What a repeated option of the form NAME=... says. `read` raises ValueError for what it cannot."""
    found = {}
    for text in given or ():
        name, _, rest = (part.strip() for part in text.rpartition("="))
        if name in found:
            raise InputError(f"{option} names {name} twice")
        try:
            found[name] = read(rest)
        except ValueError:
            name = ""
        if not name:
            raise InputError(f'{option} takes {form}, not "{text}"')
    return found


def with_lab_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of LabOptions in place of the command's first parameter, which receives them."""
    shared = inspect.signature(LabOptions).parameters
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        options = LabOptions(**{name: given.pop(name) for name in shared})
        command(options, **given)

    parameters = [*own, *shared.values()]
    vars(gathered)["__signature__"] = inspect.Signature(parameters)
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered

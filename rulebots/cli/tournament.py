"""`rulebots tournament`."""

from typing import Annotated

import typer

from rulebots.cli.lab_options import Battles, LabOptions, with_lab_options
from rulebots.cli.lab_run import run_experiment

_SOURCE = "A folder of Python files that each set rules = [...], or a scene whose kinds are the entrants."
_ONLY = "Enter only this kind or file. Repeatable."
_ARENA = "A scene whose first two teams the entrants replace. Repeatable. Without it: lines, melee and squads."


@with_lab_options
def tournament(
    shared: LabOptions,
    source: Annotated[str, typer.Argument(metavar="FOLDER_OR_SCENE", help=_SOURCE)],
    only: Annotated[list[str] | None, typer.Option("--kind", "--entrant", metavar="NAME", help=_ONLY)] = None,
    arena: Annotated[list[str] | None, typer.Option(metavar="SCENE", help=_ARENA)] = None,
    battles: Battles = 10,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds that an entrant may use in one battle.")] = 10,
) -> None:
    """Rate entrants by a round robin with equal stats."""
    from rulebots.lab import tournament

    run_experiment(
        shared,
        lambda options: tournament(source, only or (), arenas=arena or (), battles=battles, timeout=timeout, **options),
    )

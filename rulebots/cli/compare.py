"""`rulebots compare`."""

from typing import Annotated

import typer

from rulebots.cli.lab_options import Battles, LabOptions, Swap, Team, with_lab_options
from rulebots.cli.lab_run import run_experiment
from rulebots.cli.options import SceneName


@with_lab_options
def compare(
    shared: LabOptions,
    scene: SceneName,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="A changed scene to measure against it.")
    ] = None,
    battles: Battles = 200,
    team: Team = None,
    swap: Swap = False,
) -> None:
    """Play many battles and say who wins, or whether two scenes really differ."""
    from rulebots.lab import compare

    run_experiment(shared, lambda options: compare(scene, other, battles=battles, team=team or 0, swap=swap, **options))

"""`rulebots compare`."""

from typing import Annotated

import typer

from rulebots.cli import lab_options as lab
from rulebots.cli.lab_run import LabRun
from rulebots.cli.options import AsJson, SceneName


def compare(
    scene: SceneName,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="A changed scene to measure against it.")
    ] = None,
    battles: Annotated[int, typer.Option(metavar="N", help="Seeds to play each scene on.")] = 200,
    team: lab.Team = None,
    swap: lab.Swap = False,
    seed: lab.FirstSeed = 0,
    max_ticks: lab.MaxTicks = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    as_json: AsJson = False,
    csv: lab.Csv = None,
    plot: lab.Plot = None,
    scenes: lab.Scenes = None,
) -> None:
    """Play many battles and say who wins, or whether two scenes really differ."""
    from rulebots.lab import compare

    run = LabRun(seed, max_ticks, workers, cluster, as_json, csv, plot, scenes)
    run(lambda options: compare(scene, other, battles=battles, team=team or 0, swap=swap, **options))

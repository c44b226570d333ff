"""`rulebots ablate`."""

from typing import Annotated

import typer

from rulebots.cli import lab_options as lab
from rulebots.cli.lab_run import LabRun
from rulebots.cli.options import AsJson, SceneName


def ablate(
    scene: SceneName,
    kind: lab.Kind,
    battles: Annotated[int, typer.Option(metavar="N", help="Seeds to play each change on.")] = 100,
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
    """Measure what each of a kind's rules is worth, by removing it and by moving it."""
    from rulebots.lab import ablate

    run = LabRun(seed, max_ticks, workers, cluster, as_json, csv, plot, scenes)
    run(lambda options: ablate(scene, kind, battles=battles, team=team, swap=swap, **options))

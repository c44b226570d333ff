"""`rulebots tournament`."""

from typing import Annotated

import typer

from rulebots.cli import lab_options as lab
from rulebots.cli.lab_run import LabRun
from rulebots.cli.options import AsJson

_SOURCE = "A folder of Python files that each set rules = [...], or a scene whose kinds are the entrants."
_ONLY = "Enter only this kind or file. Repeatable."
_ARENA = "A scene whose first two teams the entrants replace. Repeatable. Without it: lines, melee and squads."


def tournament(
    source: Annotated[str, typer.Argument(metavar="FOLDER_OR_SCENE", help=_SOURCE)],
    only: Annotated[list[str] | None, typer.Option("--kind", "--entrant", metavar="NAME", help=_ONLY)] = None,
    arena: Annotated[list[str] | None, typer.Option(metavar="SCENE", help=_ARENA)] = None,
    battles: Annotated[int, typer.Option(metavar="N", help="Seeds for each pair, from each side of each arena.")] = 10,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds that an entrant may use in one battle.")] = 10,
    seed: lab.FirstSeed = 0,
    max_ticks: lab.MaxTicks = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    as_json: AsJson = False,
    csv: lab.Csv = None,
    plot: lab.Plot = None,
    scenes: lab.Scenes = None,
) -> None:
    """Rate entrants by a round robin with equal stats."""
    from rulebots.lab import tournament

    run = LabRun(seed, max_ticks, workers, cluster, as_json, csv, plot, scenes)
    run(lambda options: tournament(source, only or (), arenas=arena or (), battles=battles, timeout=timeout, **options))

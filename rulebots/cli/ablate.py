"""`rulebots ablate`."""

from rulebots.cli.lab_options import Battles, Kind, LabOptions, Swap, Team, with_lab_options
from rulebots.cli.lab_run import run_experiment
from rulebots.cli.options import SceneName


@with_lab_options
def ablate(
    shared: LabOptions,
    scene: SceneName,
    kind: Kind,
    battles: Battles = 100,
    team: Team = None,
    swap: Swap = False,
) -> None:
    """Measure what each of a kind's rules is worth, by removing it and by moving it."""
    from rulebots.lab import ablate

    run_experiment(shared, lambda options: ablate(scene, kind, battles=battles, team=team, swap=swap, **options))

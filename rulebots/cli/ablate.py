"""`rulebots ablate`."""

import json
from typing import Annotated

import typer

from rulebots.cli.lab_options import Battles, Kinds, LabOptions, Swap, Team, by_name, with_lab_options
from rulebots.cli.lab_run import run_experiment
from rulebots.cli.options import SceneName

_TRY = "Values to try one at a time instead, as in Flee.below=0,4 or archer.count=8. Repeatable."


@with_lab_options
def ablate(
    shared: LabOptions,
    scene: SceneName,
    kind: Kinds = None,
    tried: Annotated[list[str] | None, typer.Option("--try", metavar="NAME=A,B", help=_TRY)] = None,
    battles: Battles = 100,
    team: Team = None,
    swap: Swap = False,
) -> None:
    """Measure what each of a kind's rules is worth, by removing it and by moving it."""
    from rulebots.lab import ablate

    values = by_name("--try", tried, "NAME=A,B, such as speed=2,3", _values)
    run_experiment(
        shared, lambda options: ablate(scene, kind, values=values, battles=battles, team=team, swap=swap, **options)
    )


def _values(text: str) -> list[object]:
    values: list[object] = json.loads(f"[{text.lower()}]")
    return values

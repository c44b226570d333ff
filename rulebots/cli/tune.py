"""`rulebots tune`."""

from pathlib import Path
from typing import Annotated

import typer

from rulebots.cli.lab_options import Battles, Kinds, LabOptions, Swap, Team, by_name, with_lab_options
from rulebots.cli.lab_run import run_experiment
from rulebots.cli.options import SceneName
from rulebots.cli.output import say

_VARY = "A range, as in speed=2:4, Flee.below=0:5 or archer.count=2:9. A third number is a step. Repeatable."
_OUT = "Where to write the tuned scene, if it is an improvement. Without it, NAME-tuned.toml in the current folder."


@with_lab_options
def tune(
    shared: LabOptions,
    scene: SceneName,
    kind: Kinds = None,
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=LOW:HIGH", help=_VARY)] = None,
    order: Annotated[bool, typer.Option("--order", help="Search the order of the rules too.")] = False,
    even: Annotated[bool, typer.Option("--even", help="Aim for an even match, not for the most wins.")] = False,
    trials: Annotated[int, typer.Option(metavar="N", help="Candidates to try.")] = 48,
    battles: Battles = 30,
    check: Annotated[int, typer.Option(metavar="N", help="Unseen seeds to measure the winner on.")] = 200,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help=_OUT)] = None,
    team: Team = None,
    swap: Swap = False,
) -> None:
    """Search stats, settings, head counts and rule order, and write the best as a scene."""
    from rulebots.lab import tune

    ranges = by_name("--vary", vary, "NAME=LOW:HIGH, such as speed=2:4", _range)
    out = out or Path(f"{Path(scene).stem}-tuned.toml")
    result = run_experiment(
        shared,
        lambda options: tune(
            scene,
            kind,
            ranges,
            goal="even" if even else "wins",
            order=order,
            trials=trials,
            battles=battles,
            check=check,
            out=out,
            team=team,
            swap=swap,
            **options,
        ),
    )
    if not shared.as_json:
        say(f"Wrote {out}" if result.improved else f"Did not write {out}: the battles do not support a change.")


def _range(text: str) -> list[float]:
    return [float(number) for number in text.split(":")]

"""`rulebots check`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from rulebots.cli.exits import FOUND_MISTAKES
from rulebots.cli.options import AsJson, SceneName
from rulebots.cli.output import console, prints_aside, say
from rulebots.files.shipped import DEFAULT_SCENE

if TYPE_CHECKING:
    from rulebots.workbench.check import Report

_SEEDS = "Play this many battles, from the scene's seed up. Without it 3, or 1 for a huge scene, and more if in doubt."
_TICKS = "Cut each battle short after this many ticks."


def check(
    scene: SceneName = DEFAULT_SCENE,
    seeds: Annotated[int | None, typer.Option("--seeds", min=1, max=10_000, metavar="N", help=_SEEDS)] = None,
    ticks: Annotated[int | None, typer.Option("--ticks", min=1, metavar="N", help=_TICKS)] = None,
    as_json: AsJson = False,
) -> None:
    """Play a scene on a few seeds and report the classic mistakes in its rules."""
    from rulebots.workbench.check import check as check_scene

    with prints_aside(as_json), console(stderr=True).status("Compiling rules") as status:
        report = check_scene(
            scene, seeds=seeds, ticks=ticks, progress=lambda w: status.update(f"Seed {w.seed}, tick {w.tick:,}")
        )
    if as_json:
        print(json.dumps(asdict(report)))
    else:
        _print_text(report)
    if report.findings:
        raise typer.Exit(FOUND_MISTAKES)


def _print_text(report: "Report") -> None:
    for finding in report.findings:
        say(f"{finding.mistake}: {finding.message}")
    count, battles = len(report.findings), len(report.seeds)
    verdict = f"{count or 'no'} finding{'s' * (count != 1)} in {battles:,} battle{'s' * (battles != 1)}"
    compared = f"The first {report.compared:,} were also played in Python."
    say(f"{report.title}: {verdict}, {report.ticks:,} ticks in all. {compared}")

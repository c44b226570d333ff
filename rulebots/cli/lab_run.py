"""Running one of the lab's experiments: progress, Ctrl-C and the files that it writes."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from rulebots.cli.exits import INTERRUPTED, RULE_FAILED
from rulebots.cli.lab_options import LabOptions
from rulebots.cli.output import complain, prints_aside, progress_bar
from rulebots.core.errors import InputError

if TYPE_CHECKING:
    from rulebots.lab import Result
    from rulebots.lab.experiment import Options

R = TypeVar("R", bound="Result")


def run_experiment(shared: LabOptions, experiment: "Callable[[Options], R]") -> R:
    from rulebots.cli.lab_report import print_result, printable
    from rulebots.lab import BattleFailed
    from rulebots.workbench.tables import writing_csv

    if shared.csv and shared.plot and shared.csv.resolve() == shared.plot.resolve():
        raise InputError("--csv and --plot each need a file of their own")
    with ExitStack() as files:  # a file that cannot be written is reported before any battle
        if shared.plot:
            from rulebots.files.figures import check_path
            from rulebots.lab import plots

            check_path(shared.plot)
        if shared.report:
            from rulebots.files.outputs import check_output

            check_output(shared.report, "a report", ".html")
        write = files.enter_context(writing_csv(shared.csv)) if shared.csv else None
        try:
            result = _watch(shared, experiment)
        except BattleFailed as failure:
            complain("\n".join(map(printable, str(failure).splitlines())))
            raise typer.Exit(RULE_FAILED) from None
        if write:
            for row in _rows(result):
                write(row)
    if shared.as_json:
        rows = [{**battle._asdict(), "winner": battle.winner} for battle in result.battles]
        figures = {name: it for name, it in vars(result).items() if name != "telling"}
        print(json.dumps(figures | {"battles": rows}, default=vars))
    else:
        print_result(result)
    if shared.plot:
        plots.plot(result, shared.plot)
    if shared.report:
        from rulebots.web.report import report

        with prints_aside(shared.as_json):
            report(result, shared.report)
    return result


def _watch(shared: LabOptions, experiment: "Callable[[Options], R]") -> R:
    from rulebots.jobs import open_executor

    bar = progress_bar()
    task = bar.add_task("Compiling rules", total=None)
    try:
        with (
            prints_aside(shared.as_json),
            bar,
            open_executor(workers=shared.workers, cluster=shared.cluster) as executor,
        ):
            for name in ("distributed", "distributed.client"):
                logging.getLogger(name).setLevel(logging.CRITICAL)  # what matters is raised
            options: Options = {
                "seed": shared.seed,
                "executor": executor,
                "progress": lambda done, total: bar.update(task, description="Battles", completed=done, total=total),
            }
            if shared.max_ticks is not None:
                options["max_ticks"] = shared.max_ticks
            if shared.scenes:
                options["scenes"] = shared.scenes
            return experiment(options)
    except KeyboardInterrupt:
        complain(f"Interrupted after {bar.tasks[0].completed:,.0f} battles. The same command continues from there.")
        raise typer.Exit(INTERRUPTED) from None


def _rows(result: "Result") -> Iterator[list[Any]]:
    matches = {match.scene: [match.arena, match.first, match.second] for match in getattr(result, "matches", ())}
    teams = max(2, *(len(battle.survivors) for battle in result.battles))
    between = ["arena", "team 0", "team 1"] if matches else []
    yield [
        "scene",
        *between,
        "seed",
        "outcome",
        "winner",
        "ticks",
        *(f"alive {n}" for n in range(teams)),
        "digest",
        "note",
    ]
    for scene, seed, outcome, winners, ticks, alive, digest, note, *_ in result.battles:
        winner = min(winners, default=None)
        yield [
            scene,
            *matches.get(scene, []),
            seed,
            outcome,
            winner,
            ticks,
            *alive,
            *[None] * (teams - len(alive)),
            digest,
            note,
        ]

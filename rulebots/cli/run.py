"""`rulebots run`."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulebots.cli.battle import TICK_LIMIT, Result, fight
from rulebots.cli.exits import SIGNALLED
from rulebots.cli.files import Files
from rulebots.cli.lab_options import Cluster, Workers
from rulebots.cli.options import AsJson, NoCompile, SceneName, Seed, Threads
from rulebots.cli.output import complain, prints_aside
from rulebots.cli.report import print_json, print_text
from rulebots.core.errors import InputError, describe
from rulebots.core.signals import Stop
from rulebots.files.shipped import DEFAULT_SCENE

if TYPE_CHECKING:
    from rulebots.workbench.explanation import Explanation

_TICKS = f"Play exactly this many ticks, 60 to a second. Without it, play until decided, {TICK_LIMIT:,} at most."
_WHY = "At the end, explain what the fighter with this id is about to choose. Use with --ticks."
_SAVE = "Save the battle when the run stops, even on Ctrl-C or an error. Give the file as SCENE to resume."
_COUNTS = "Write a CSV row for each tick: the living by team, and how many ran each rule."
_RECORD = "Write the battle as an .html page that answers why, as a .gif, or its end as a .png. Needs no display."
_EXPLAIN = "On a recorded page, keep the values behind this fighter's choices. Repeatable. A small battle keeps all."
_WATCH = "In an open world, run only this region at full pace. Without it, all of them do."
_ONE_PROCESS = "--watch, --profile, --counts, --events and --record need one process. Leave out --workers and --cluster"


def run(
    scene: SceneName = DEFAULT_SCENE,
    seed: Seed = None,
    ticks: Annotated[int | None, typer.Option("--ticks", min=0, metavar="N", help=_TICKS)] = None,
    as_json: AsJson = False,
    no_compile: NoCompile = False,
    threads: Threads = None,
    profile: Annotated[bool, typer.Option("--profile", help="List each rule's counts, time and status.")] = False,
    why: Annotated[int | None, typer.Option("--why", min=0, metavar="ID", help=_WHY)] = None,
    save_to: Annotated[Path | None, typer.Option("--save", metavar="FILE", help=_SAVE)] = None,
    counts: Annotated[Path | None, typer.Option(metavar="FILE", help=_COUNTS)] = None,
    events: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every blow and death as CSV.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help=_RECORD)] = None,
    explain: Annotated[list[int] | None, typer.Option(min=0, metavar="ID", help=_EXPLAIN)] = None,
    watch: Annotated[int | None, typer.Option(min=0, metavar="N", help=_WATCH)] = None,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Play a scene with no window and print the result."""
    import rulebots
    from rulebots.files.autosave import saving
    from rulebots.files.outputs import check_output
    from rulebots.view import recording

    outputs = [os.path.normcase(os.path.realpath(path)) for path in (save_to, counts, events, record) if path]
    if len(set(outputs)) < len(outputs):
        raise InputError("--save, --counts, --events and --record each need a file of their own")
    if record:
        check_output(record, "a recording", ".html", ".gif", ".png")
    page = record if record and record.suffix.lower() == ".html" else None
    if explain and not page:
        raise InputError("--explain is for a page. Add --record battle.html, or ask with --why")
    with prints_aside(as_json), ExitStack() as stack:
        world = rulebots.load_scene(scene, seed=seed, compile=not no_compile, threads=threads)
        stop = stack.enter_context(Stop())  # first in, so that it lasts until every file is written
        after_tick: list[Callable[[], None]] = []
        files = stack.enter_context(Files())
        if events or counts:
            from rulebots.workbench.tables import writing_counts, writing_events  # the workbench is slow to load
        if events:
            files.open(writing_events(world, events))
        if counts:
            after_tick.append(files.open(writing_counts(world, counts)))
        if page:
            from rulebots.web.recording import writing_page

            files.open(writing_page(world, page, TICK_LIMIT if ticks is None else ticks, explain))
        elif record:
            after_tick.append(files.open(recording(world, record)))
        leap, is_shared = None, workers is not None or cluster is not None
        if (is_shared or watch is not None) and not world.has_parts:
            raise InputError("--watch, --workers and --cluster are for an open world, and this scene is one arena")
        world.watch(watch)
        if not (after_tick or events or page or profile or watch is not None):
            leap = stack.enter_context(world.spread(workers, cluster, TICK_LIMIT if ticks is None else ticks))
        elif is_shared:
            raise InputError(_ONE_PROCESS)
        if save_to:
            after_tick.append(files.open(saving(world, save_to)))
        result = fight(world, ticks, stop, profile=profile, after_tick=after_tick, leap=leap)
        refusals = files.finish()
    if refusals:
        if result.error:
            complain(describe(result.error))
        raise InputError("\n".join(refusals))
    why = None if result.error else why
    if why is not None and (found := world.find(why)):
        world.focus = found[0]
    conclude(result, None if why is None else rulebots.why(world, why), as_json=as_json)


def conclude(result: Result, why: "Explanation | None" = None, *, as_json: bool = False) -> None:
    if result.error:
        raise result.error
    (print_json if as_json else print_text)(result, why)
    if result.stopped == "interrupted":
        raise typer.Exit(SIGNALLED + result.signal)

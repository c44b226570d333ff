"""`rulebots run`."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from rulebots.cli.battle import TICK_LIMIT, fight
from rulebots.cli.exits import INTERRUPTED
from rulebots.cli.options import NoCompile, SceneName, Seed
from rulebots.cli.report import print_json, print_text
from rulebots.files.shipped import DEFAULT_SCENE

if TYPE_CHECKING:
    from rulebots.world.world import World

_TICKS = f"Play exactly this many ticks, 60 to a second. Without it, play until decided, {TICK_LIMIT:,} at most."


def run(
    scene: SceneName = DEFAULT_SCENE,
    seed: Seed = None,
    ticks: Annotated[int | None, typer.Option("--ticks", min=0, metavar="N", help=_TICKS)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    no_compile: NoCompile = False,
    profile: Annotated[bool, typer.Option("--profile", help="List each rule's counts, time and status.")] = False,
) -> None:
    """Play a scene with no window and print the result."""
    from rulebots.files.scene import load_scene

    with _prints_aside(as_json):
        world = load_scene(scene, seed=seed, compile=not no_compile)
    run_in_terminal(world, ticks, as_json=as_json, profile=profile)


def run_in_terminal(world: "World", ticks: int | None = None, *, as_json: bool = False, profile: bool = False) -> None:
    with _prints_aside(as_json):
        result = fight(world, ticks, profile=profile)
    (print_json if as_json else print_text)(result)
    if result.stopped == "interrupted":
        raise typer.Exit(INTERRUPTED)


def _prints_aside(as_json: bool) -> AbstractContextManager[object]:
    """A `print` in a rule must not spoil the JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)

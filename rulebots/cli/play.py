"""`rulebots play`."""

from typing import Annotated

import typer

from rulebots.cli.battle import fight
from rulebots.cli.options import NoCompile, SceneName, Seed, Threads
from rulebots.cli.output import complain
from rulebots.cli.run import conclude
from rulebots.core.signals import Stop
from rulebots.files.shipped import DEFAULT_SCENE

Fresh = Annotated[bool, typer.Option("--fresh", help="Start an open world anew, and not where you left it.")]


def play(
    scene: SceneName = DEFAULT_SCENE,
    seed: Seed = None,
    no_compile: NoCompile = False,
    threads: Threads = None,
    fresh: Fresh = False,
) -> None:
    """Watch a scene in a window. With no display, run it in the terminal."""
    from rulebots import view
    from rulebots.files.autosave import carry_on

    world = carry_on(scene, seed=seed, compile=not no_compile, fresh=fresh)
    world.threads = threads
    try:
        view.play(world)
    except view.NoDisplay as missing:
        complain(f"{missing}\nRunning in the terminal instead.")
        with Stop() as stop:
            result = fight(world, None, stop)
        conclude(result)

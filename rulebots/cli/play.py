"""`rulebots play`."""

from rulebots.cli.battle import fight
from rulebots.cli.options import NoCompile, SceneName, Seed
from rulebots.cli.output import complain
from rulebots.cli.run import conclude
from rulebots.files.shipped import DEFAULT_SCENE


def play(scene: SceneName = DEFAULT_SCENE, seed: Seed = None, no_compile: NoCompile = False) -> None:
    """Watch a scene in a window. With no display, run it in the terminal."""
    from rulebots import view
    from rulebots.files.scene import load_scene

    world = load_scene(scene, seed=seed, compile=not no_compile)
    try:
        view.play(world)
    except view.NoDisplay as missing:
        complain(f"{missing}\nRunning in the terminal instead.")
        conclude(fight(world, None))

"""Arguments that several commands share."""

from typing import Annotated

import typer

SceneName = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, or the name of a shipped scene.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Use this seed in place of the scene's.")]
NoCompile = Annotated[bool, typer.Option("--no-compile", help="Run every rule in Python. The battle is the same.")]

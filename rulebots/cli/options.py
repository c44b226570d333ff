"""Arguments that several commands share."""

from typing import Annotated

import typer

SceneName = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, a save, or a shipped scene's name.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Use this seed in place of the scene's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
NoCompile = Annotated[bool, typer.Option("--no-compile", help="Run every rule in Python. The battle is the same.")]

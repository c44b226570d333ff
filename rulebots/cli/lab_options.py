"""Options that the lab's four commands share."""

from pathlib import Path
from typing import Annotated

import typer

_SWAP = "Play every seed again with the two teams' starting places swapped."
_SCENES = "Write every variant that is played to this folder, so that any battle can be watched."

Kind = Annotated[str, typer.Option("--kind", metavar="KIND", help="The kind of fighter to change.")]
Team = Annotated[str | None, typer.Option("--team", metavar="TEAM", help="Whose wins count: a name or a number.")]
Swap = Annotated[bool, typer.Option("--swap", help=_SWAP)]
FirstSeed = Annotated[int, typer.Option("--seed", metavar="N", help="The first seed. The rest follow it.")]
MaxTicks = Annotated[int | None, typer.Option(metavar="N", help="Call a stalemate after this many ticks, not 10,800.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Use this many processes, not one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each battle.")]
Plot = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw the result as PNG, SVG or PDF.")]
Scenes = Annotated[Path | None, typer.Option("--scenes", metavar="DIR", help=_SCENES)]

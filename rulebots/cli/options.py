"""Arguments that several commands share, and what holds for every option."""

from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from rulebots.cli.exits import BAD_INPUT
from rulebots.cli.output import complain

SceneName = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, a save, or a shipped scene's name.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Use this seed in place of the scene's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
NoCompile = Annotated[bool, typer.Option("--no-compile", help="Run every rule in Python. The battle is the same.")]
_THREADS = "Share each tick among this many threads. Without it, that goes by size. The battle is the same."
Threads = Annotated[int | None, typer.Option("--threads", metavar="N", help=_THREADS)]


class StrictCommand(TyperCommand):
    """Refuses a second value for an option that takes one, where Typer would drop the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                complain(f"{option.opts[0]} is given {times} times, and {self.name} takes only one")
                raise typer.Exit(BAD_INPUT)
        return super().parse_args(ctx, args)

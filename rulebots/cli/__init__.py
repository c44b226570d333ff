"""The `rulebots` command. Each subcommand has a file, and imports the engine only when it runs.

It may import any other package, and none imports it.
"""

import atexit
import gc
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import typer

from rulebots.cli import ablate, check, compare, craft, new, play, run, scenes, serve, tournament, tune
from rulebots.cli.exits import with_exit_codes
from rulebots.cli.options import StrictCommand
from rulebots.core.errors import closest

COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.play,
    "run": run.run,
    "serve": serve.serve,
    "scenes": scenes.scenes,
    "new": new.new,
    "check": check.check,
    "compare": compare.compare,
    "ablate": ablate.ablate,
    "tune": tune.tune,
    "tournament": tournament.tournament,
    "craft": craft.craft,
}

_YOUNG_OBJECTS = 20_000  # at Python's 700, a tenth of starting goes on looking for garbage among new modules

app = typer.Typer(
    help="Watch and measure battles of plain Python rules. With no command, play.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name, _command in COMMANDS.items():
    app.command(_name, cls=StrictCommand)(with_exit_codes(_command))


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        gc.set_threshold(_YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # the last collections would go through every module, only to end
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that its encoding cannot spell
    app(_with_command(list(sys.argv[1:] if arguments is None else arguments)), prog_name="rulebots")


def _with_command(arguments: list[str]) -> list[str]:
    """`play` may be left out. A mistyped command is left for Typer, which suggests the right one."""
    first = arguments[0] if arguments else ""
    mistyped = first.isalpha() and closest(first, COMMANDS) and not Path(first).is_file()
    return arguments if first in (*COMMANDS, "-h", "--help") or mistyped else ["play", *arguments]

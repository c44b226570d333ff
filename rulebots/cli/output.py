"""Writing to the terminal. Names and messages come from users, so none of it is read as markup."""

import sys
from contextlib import AbstractContextManager, redirect_stdout

from rich import box, progress
from rich.console import Console
from rich.table import Column, Table


def console(*, stderr: bool = False) -> Console:
    terminal = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not terminal.is_terminal:
        terminal.width = 400  # in a pipe or a log, a row stays on one line
    return terminal


def say(text: str) -> None:
    console().print(text, soft_wrap=True)


def complain(text: str) -> None:
    console(stderr=True).print(text, soft_wrap=True)


def prints_aside(as_json: bool) -> AbstractContextManager[object]:
    """A `print` in a rule must not spoil the JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def progress_bar() -> progress.Progress:
    """It goes to stderr, only on a terminal, and leaves nothing behind."""
    terminal = console(stderr=True)
    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.MofNCompleteColumn()
    return progress.Progress(
        *columns, progress.TimeRemainingColumn(), console=terminal, transient=True, disable=not terminal.is_terminal
    )


def table(*headings: str, numeric: tuple[str, ...] = ()) -> Table:
    columns = [Column(name, justify="right" if name in numeric else "left", overflow="fold") for name in headings]
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)

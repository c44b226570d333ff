"""From errors to messages and exit codes."""

import functools
from collections.abc import Callable
from typing import ParamSpec

import typer

from rulebots.cli.output import complain
from rulebots.core.errors import InputError, blamed_rule, describe

P = ParamSpec("P")

RULE_FAILED, FOUND_MISTAKES, UNREACHABLE, BAD_INPUT, INTERRUPTED = 1, 1, 1, 2, 130
SIGNALLED = 128
"""Plus the signal's number, as shells report it."""


def with_exit_codes(command: Callable[P, None]) -> Callable[P, None]:
    """Catches inside Typer, whose frames would otherwise be shown as the user's."""

    @functools.wraps(command)
    def guarded(*arguments: P.args, **keywords: P.kwargs) -> None:
        try:
            command(*arguments, **keywords)
        except Exception as error:
            if blamed_rule(error):  # first, since a rule may raise InputError too
                complain(describe(error))
                raise typer.Exit(RULE_FAILED) from None
            if isinstance(error, InputError):
                complain(str(error))
                raise typer.Exit(BAD_INPUT) from None
            raise

    return guarded

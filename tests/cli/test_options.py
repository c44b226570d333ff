import pytest
import typer
from typer.testing import CliRunner

from rulebots.cli import app

SINGLE = [
    (name, option.opts[0])
    for name, command in typer.main.get_command(app).commands.items()
    for option in command.params
    if option.opts[0].startswith("-") and not (option.multiple or option.is_flag)
]


def test_every_option_that_takes_one_value_refuses_a_second():
    assert ("tune", "--team") in SINGLE and ("run", "--seed") in SINGLE
    command = typer.main.get_command(app)
    for name, option in SINGLE:
        with pytest.raises(typer.Exit) as stopped:
            command.commands[name].make_context(name, [option, "1", f"{option}=2"])
        assert stopped.value.exit_code == 2


def test_the_refusal_names_the_option():
    result = CliRunner().invoke(app, "ablate cowards --team 0 --team 1")
    assert result.stderr == "--team is given 2 times, and ablate takes only one\n"


def test_lists_flags_and_values_that_look_like_options_may_repeat():
    tournament = typer.main.get_command(app).commands["tournament"]
    line = "x --kind a --entrant b --json --json --csv --csv"
    given = tournament.make_context("tournament", line.split()).params
    assert (list(given["only"]), given["as_json"], str(given["csv"])) == (["a", "b"], True, "--csv")

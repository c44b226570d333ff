import json

from typer.testing import CliRunner

from rulebots.cli import app


def craft(*arguments):
    return CliRunner().invoke(app, ["craft", *map(str, arguments)])


def test_it_plans_draws_and_measures(tmp_path):
    result = craft("stone_age", "--target", "metal mace", "--seeds", 20, "--graph", tmp_path / "graph.svg")
    assert "craft metal mace from wooden club, piece of metal, with stone" in result.stdout
    assert "9.750" in result.stdout
    assert "4 of any handle" in (tmp_path / "graph.svg").read_text()


def test_an_unreachable_target_exits_1_and_an_unknown_one_2(tmp_path):
    (path := tmp_path / "t.csv").write_text("item,needs\nore,\nsword,ore\n")
    result = craft(path, "--target", "sword", "--json")
    reason = "sword needs ore, which is neither found nor made"
    assert (result.exit_code, json.loads(result.stdout)["unreachable"]) == (1, reason)
    result = craft(path, "--target", "sord")
    assert (result.exit_code, result.stderr) == (2, 'no item named "sord". Did you mean "sword"?\n')

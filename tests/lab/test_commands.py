import csv
import json
import signal
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rulebots.cli import app

ODD = "=[red]$^$"


@pytest.fixture
def rulebots(executor, monkeypatch):
    monkeypatch.setattr("rulebots.jobs.open_executor", lambda **_: nullcontext(executor))  # its workers are warm
    return lambda line, *more: CliRunner().invoke(app, [*line.split(), *more])


@pytest.mark.parametrize(
    "command",
    [
        f"compare {ODD}.toml scene.toml --battles 2",
        f"ablate scene.toml --kind {ODD} --battles 1",
        f"tune scene.toml --kind {ODD} --vary speed=1:3 --trials 8 --battles 1 --check 2",
        "tournament scene.toml --arena scene.toml --battles 1",
    ],
    ids=lambda command: command.split()[0],
)
def test_each_command_has_every_output_and_keeps_names_as_text(rulebots, scene, command):
    text = Path(scene()).read_text().replace('"hero"', f'"{ODD}"').replace(".hero", f'."{ODD}"')
    for name in ("scene.toml", f"{ODD}.toml"):
        Path(name).write_text(text)
    shown = rulebots(command, "--max-ticks", "200", "--csv", "rows.csv", "--plot", "plot.svg")
    assert shown.exit_code == 0, shown.output
    assert ODD in shown.stdout
    assert ODD in Path("plot.svg").read_text() or command.startswith("tune")
    with Path("rows.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    report = json.loads(rulebots(command, "--max-ticks", "200", "--json").stdout)
    assert [(b["seed"], b["ticks"]) for b in report["battles"]] == [(int(r["seed"]), int(r["ticks"])) for r in rows]
    assert report["verdict"] in shown.stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare scene.toml --plot plot.bmp", "ends in .png"),
        ("compare scene.toml --csv nowhere/rows.csv", "cannot be written"),
        ("compare empty", "two teams"),
        ("ablate scene.toml --kind her", 'Did you mean "hero"'),
        ("tune scene.toml --kind hero --vary speed", "NAME=LOW:HIGH"),
    ],
)
def test_bad_input_gets_one_message(rulebots, scene, command, message):
    scene()
    result = rulebots(command)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr


def test_ctrl_c_says_what_it_kept(scene):
    Path("slow.py").write_text(
        "from rulebots import Rule\n"
        "def mark(me):\n"
        f"    with open({str(Path('marks').absolute())!r}, 'a') as file: file.write('.')\n"
        "rule = Rule.of(mark, print)"
    )
    name, marks = scene('rules = ["slow.py:rule"]'), Path("marks")
    command = [sys.executable, "-m", "rulebots", "compare", name, "--battles", "100000", "--max-ticks", "1"]
    with subprocess.Popen([*command, "--workers", "1"], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (marks.exists() and marks.stat().st_size > 30):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        words = process.communicate()[1].split()
    assert (process.returncode, words[:2]) == (130, ["Interrupted", "after"])
    assert int(words[2]) > 0

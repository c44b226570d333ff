"""The two example games, played with real keys."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rulebots.rules

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = {"heist": "Right", "last_stand": "d"}


def leftmost_blue(screen):
    """Where the player is, or None before it is drawn."""
    columns = (screen == (90, 170, 255)).all(axis=2).nonzero()[1]
    return columns.min() if len(columns) else None


@pytest.mark.parametrize("game", GAMES)
def test_it_is_short_and_uses_only_public_names(game):
    source = (EXAMPLES / f"{game}.py").read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("rulebots")]
    public = {"rulebots": rulebots.__all__, "rulebots.rules": rulebots.rules.__all__}
    assert imports and all(alias.name in public[node.module] for node in imports for alias in node.names)
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr[0] == "_" and n.attr != "__init__"]
    assert source.count("\n") < 150


@pytest.mark.parametrize(("game", "right"), GAMES.items())
def test_the_player_walks_asks_why_and_saves_a_replay(desktop, game, right):
    command, said = [sys.executable, EXAMPLES / f"{game}.py"], desktop.folder / "said.txt"
    with said.open("w") as output:
        options = {"env": desktop.env, "cwd": desktop.folder, "stdout": output, "stderr": subprocess.PIPE}
        desktop.program = subprocess.Popen(command, text=True, **options)
    start = leftmost_blue(desktop.until(leftmost_blue, "the player"))
    window = desktop.do("search --onlyvisible --maxdepth 1 --name .*").split()[-1]
    desktop.do(f"windowfocus {window} mousemove 900 360 keydown {right}")
    desktop.until(lambda screen: (leftmost_blue(screen) or 0) > start + 30, "the player walk")
    desktop.do(f"keyup {right} key y key r")
    assert " chooses " in desktop.until(lambda text: "Saved" in text, "the replay", said.read_text)
    assert 'class="reel"' in (desktop.folder / f"{game}.html").read_text(encoding="utf-8")

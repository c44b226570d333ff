"""What must hold in the window whichever systems a scene has."""

import ast
import functools
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from rulebots import load_scene, view
from rulebots.compiler.program import Program
from rulebots.systems.plugins import bundled
from rulebots.view.input.keys import bindings_of
from rulebots.view.panels.layout import PANELS, SMALLEST
from rulebots.view.panels.scoreboard import scoreboard
from rulebots.view.widgets import is_card
from tests.view.hands import words

SCENES = ["duel", "tactics", "stone-age", "kingdom", "wasteland"]
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def world_of():
    return functools.cache(lambda scene: load_scene(scene, compile=False))


@pytest.fixture
def bindings(controls_for, world_of):
    return {scene: bindings_of(controls_for(world_of(scene))) for scene in SCENES}


def test_these_scenes_have_every_system(world_of):
    assert {name for scene in SCENES for name in world_of(scene).looks} == set(bundled())


def test_the_window_names_no_system_and_reads_no_table():
    for path in Path(view.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        assert not {"table", "_table"} & {node.attr for node in nodes if isinstance(node, ast.Attribute)}, path
        assert not {*bundled()} & {node.value for node in nodes if isinstance(node, ast.Constant)}, path


@pytest.mark.parametrize("scene", SCENES)
def test_the_window_can_open_without_waiting_for_the_compiler(monkeypatch, scene):
    awaited = []
    monkeypatch.setattr(Program, "translate", lambda program: awaited.append(program))
    load_scene(scene).frame()
    assert awaited == []


def test_no_key_shadows_another_in_a_scene(bindings):
    for scene, listed in bindings.items():
        uses = Counter(key for binding in listed for key in binding.keys)
        assert [key for key, count in uses.items() if count > 1] == [], scene


def test_a_key_means_the_same_in_every_scene(bindings):
    """So systems that no shipped scene combines cannot clash either."""
    meanings = defaultdict(set)
    for binding in (binding for listed in bindings.values() for binding in listed):
        for key in binding.keys:
            meanings[key].add(binding.meaning)
    assert {key: said for key, said in meanings.items() if len(said) > 1} == {}


def test_the_docs_name_just_the_keys_that_there_are(bindings):
    letter = r"[A-Z]|F\d+"
    bound = {key for listed in bindings.values() for it in listed for key in it.keys if re.fullmatch(letter, key)}
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))
    tables = "".join(re.findall(r"^\| (?:Input|Key) \|.*\n(?:\|.*\n)+", pages, re.M))
    cells = re.findall(r"^\| ([^|]+) \|", tables, re.M)
    inputs = [cell for cell in cells if re.search(rf"`({letter})`|^({letter})$", cell)]
    assert {key for cell in inputs for key in re.findall(rf"\b(?:{letter})\b", cell)} == bound


@pytest.mark.parametrize("size", [SMALLEST, (960, 1200), (1280, 720), (2000, 540)])
@pytest.mark.parametrize("scene", SCENES)
def test_cards_keep_off_the_arena_off_each_other_and_in_the_window(controls_for, world_of, scene, size):
    controls = controls_for(world_of(scene))
    camera, half = controls.camera, controls.world.size / 2
    camera.resize(*size)
    camera.fit()
    (left, top), (right, bottom) = camera.to_pixels(-half, -half), camera.to_pixels(half, half)  # it is symmetrical
    for selected in (None, next(iter(controls.world.characters)).id):
        controls.select(selected)
        controls.charts_open = selected is None
        cards = [widget for panel in PANELS for widget in panel(controls) if is_card(widget)]
        spans = [(it.left, it.top, it.left + it.width, it.top + it.height) for it in cards]
        assert [span for span in spans if min(span) < 0 or span[2] > size[0] or span[3] > size[1]] == []
        spans.append((left + 0.5, top + 0.5, right - 0.5, bottom - 0.5))
        assert [(a, b) for place, a in enumerate(spans) for b in spans[:place] if overlap(a, b)] == []


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def test_six_teams_leave_room_for_the_charts_in_the_smallest_window(controls_for, world_of):
    controls = controls_for(world_of("wasteland"))
    controls.camera.resize(*SMALLEST)
    assert {"Rangers", "Ogres", "Survivors"} <= set(words(scoreboard, controls))

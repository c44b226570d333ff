"""Edits of the field and of minds, their undoing, and what is saved."""

import random
import tomllib
from contextlib import closing, suppress
from pathlib import Path

import pytest

from rulebots import InputError, Vec, load_scene
from rulebots.editor import field_knobs, sources
from rulebots.editor.editor import Editor
from rulebots.editor.palette import rule_choices
from rulebots.editor.tools import TOOLS, Pointer
from rulebots.editor.trial import Trial
from rulebots.files.shipped import find_scene
from rulebots.workbench.battle import Battle

SCENE = """\
# A note on top.
title = 'Yard'   # single quotes
size = 12

[places]
well = [ 0, 4 ]  # by the wall

# The defenders.
[kinds.guard]
like = "soldier"
speed = 2.50
rules = [
    "Die",  # first of all
    # Looks round.
    "FindEnemy",
    { rule = "Flee", below = 2 },
    "FollowEnemy", "AttackEnemy",
]

[[teams]]  # ours
name = "Blue"
spawn = [{ kind = "guard", count = 3, area = [-5, -2, -3, 2] }]

[[teams]]
name = "Orange"

[[teams.spawn]]
count = 3
area = [3, -2, 5, 2]
"""


@pytest.fixture
def editor_on(write):
    opened = []

    def make(text=SCENE, name=None):
        name = name or write("yard.toml", text.encode())
        opened.append(Editor(Battle(load_scene(name, compile=False), watches=False)))
        return opened[-1]

    yield make
    for editor in opened:
        editor.close()


def drag(editor, tool, *points):
    tools = editor.tools
    tools.take_up(tool)
    try:
        tools.press(Pointer(Vec(*points[0])))
        for point in points[1:]:
            tools.drag(Pointer(Vec(*point)))
    finally:
        tools.release()


def any_edit(editor, chance):
    minds, tools, draft = editor.minds, editor.tools, editor.draft
    points = [(chance.uniform(-6, 6), chance.uniform(-6, 6)) for _ in range(2)]
    minds.select(row := chance.randrange(max(len(minds.rules), 1)))
    knobs = [*minds.stat_knobs(), *field_knobs.selection_knobs(tools), *field_knobs.scene_knobs(draft)]
    knobs += minds.setting_knobs(row) * 5 if minds.rules else []
    knob = chance.choice([knob for knob in knobs if knob.span])
    chance.choice(
        [
            *[lambda: drag(editor, chance.choice([*TOOLS]), *points)] * 5,
            lambda: (drag(editor, "Select", *points), chance.choice([tools.delete, tools.break_up])()),
            lambda: minds.add(chance.choice(rule_choices(draft.build)).value),
            lambda: minds.shift(chance.choice([-2, 1])),
            *[lambda: knob.set(knob.span.at(chance.random() / 4))] * 2,
            lambda: chance.choice([field_knobs.add_team, field_knobs.remove_team])(tools),
            lambda: minds.copy(chance.choice(['a "b"', "é.x", "plain"])),
            *(minds.switch, minds.remove, tools.next_team, draft.undo),
        ]
    )()


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_are_saved_as_the_same_scene_and_undone_byte_for_byte(editor_on, seed):
    text = [SCENE, "\ufeff" + SCENE.replace("\n", "\r\n"), find_scene("kiting").read_text()][seed % 3]
    editor, chance, path = editor_on(text), random.Random(seed), Path("yard.toml")
    draft = editor.draft
    for _ in range(25):
        with suppress(InputError):
            any_edit(editor, chance)
        assert tomllib.loads(draft.content.decode("utf-8-sig")) == draft.data
    edited = draft.data
    while draft.can_undo:
        draft.undo()
    draft.save()
    assert path.read_bytes() == text.encode()

    while draft.data != edited:
        draft.redo()
    draft.save()
    editor.play()
    worlds = editor.battle.world, load_scene(path, compile=False)
    assert len({world.step(10) or world.digest() for world in worlds}) == 1
    assert path.read_bytes() != text.encode()


def test_comments_and_order_stay_and_follow_their_rule(editor_on):
    editor = editor_on()
    editor.minds.move(1, 0)
    editor.minds.setting_knobs(2)[0].set(3)
    drag(editor, "Select", (0, 4), (1, 3))
    editor.save()
    before, rules, _ = SCENE.partition('    "Die",')
    after = SCENE[SCENE.index("]\n\n[[teams]]  #") :]
    moved = f'    # Looks round.\n    "FindEnemy",\n{rules}  # first of all\n    {{ rule = "Flee", below = 3 }},\n'
    expected = f'{before}{moved}    "FollowEnemy",\n    "AttackEnemy",\n{after}'.replace("[ 0, 4 ]", "[1, 3]")
    assert Path("yard.toml").read_text() == expected


def test_a_slider_changes_the_running_battle_and_is_one_step_of_undo(editor_on):
    editor = editor_on()
    editor.battle.bench.step(5)
    with editor.trying():
        speed = next(knob for knob in editor.minds.stat_knobs() if knob.label == "speed")
        editor.hold()
        for value in (3, 4, 5):
            speed.set(value)
        editor.release()
    assert (editor.battle.world.tick, editor.battle.world.characters[0].speed) == (5, 5)
    with editor.trying():
        editor.undo()
    assert (editor.battle.world.characters[0].speed, editor.is_edited) == (2.5, False)


def test_a_bundled_scene_and_its_map_are_never_overwritten(editor_on):
    files = {path: path.read_bytes() for path in find_scene("ford").parent.glob("ford.*")}
    editor = editor_on(name="ford")
    drag(editor, "Wall", (-6, 0))
    editor.save()
    assert "comes with rulebots" in editor.prompt.text
    editor.answer()
    assert {path: path.read_bytes() for path in files} == files
    assert not load_scene("my-ford.toml", compile=False).characters[0].can_reach((-5.9, 0.1))


def test_a_file_that_changed_on_disk_is_left_alone(editor_on):
    editor = editor_on()
    drag(editor, "Fighter", (0, 0))
    Path("yard.toml").write_text(theirs := SCENE + "# theirs\n")
    editor.save()
    assert "has changed on disk" in editor.prompt.text
    editor.prompt.type("yard")
    editor.answer()
    assert ("is there already" in editor.prompt.error, Path("yard.toml").read_text()) == (True, theirs)


def test_closing_asks_and_a_crash_keeps_the_edits(editor_on):
    editor, left = editor_on(), []
    drag(editor, "Fighter", (0, 0))
    editor.leave(lambda: left.append(True))
    assert ([choice.name for choice in editor.prompt.choices], left) == (["Save", "Discard", "Keep editing"], [])
    editor.advance()
    editor.draft.close()  # as the system lets go of the lock when a process dies
    again = editor_on(name="yard.toml")
    again.answer(0)
    assert (again.battle.world.survivors(), Path("yard.toml").read_text()) == ([4, 3], SCENE)


def test_a_new_rule_gets_a_file_a_place_in_the_list_and_the_users_editor(editor_on, monkeypatch):
    opened = []
    monkeypatch.setattr(sources, "open_in_editor", lambda file, line: opened.append((file.name, line)))
    editor = editor_on()
    editor.new_rule()
    editor.prompt.type("back off")
    editor.answer()
    assert (editor.minds.rules[1], opened) == ("back_off.py:BackOff", [("back_off.py", 4)])
    editor.choose_rule()
    editor.prompt.type("badly hurt")
    assert [choice.name for choice in editor.prompt.matches] == ["BackOff"]


def test_a_trial_finds_that_guards_who_never_strike_do_worse(editor_on):
    editor = editor_on(SCENE.replace("size = 12", "size = 10").replace("count = 3\n", "count = 1\n"))
    editor.minds.switch(4)
    editor.minds.switch(2)
    with closing(Trial(editor.draft, "guard", 0, battles=8)) as trial:
        trial._thread.join()
    assert (trial.result.verdict, trial.result.saved.value, trial.result.edited.value) == ("Worse", 1, 0)
    assert trial.result.edited.high == pytest.approx(0.324, abs=0.001)

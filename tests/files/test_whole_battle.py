"""A save holds all of a battle, and nothing that it names is run unless it is a rule."""

import json
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rulebots import InputError, World, load_scene, save
from rulebots.files.save_file import read_save, write_save
from rulebots.rules import Die
from rulebots.workbench import Workbench

RELEASED = Path(__file__).parent.parent / "released" / "1"
COMMANDS = {
    "move": lambda me, other: me.move_towards((3, 3)),
    "attack": lambda me, other: me.attack(other),
    "hurt": lambda me, other: me.hurt(other, 2),
    "add_stat": lambda me, other: me.add_stat(other, "mana", 2),
    "effect": lambda me, other: me.give_effect(other, "slow", 2),
    "shoot": lambda me, other: me.shoot((3, 3)),
    "spawn": lambda me, other: me.spawn("fighter"),
    "die": lambda me, other: me.die(),
}


def commanded(*commands):
    """Around a wall, and with a row that is gone, so that a snapshot moves the rest."""
    world = World(size=8, compile=False)
    world.terrain.lay(["....", "..#.", "....", "...."])
    gone, me, other = (world.factory.create(0, (x, -1), [], mana=1) for x in (-2, -1, -0.5))
    me.memory["first"] = 1  # takes a code for a text
    world.actors.unregister(gone.id)
    for command in commands:
        command(me, other)
    return world


def next_digest(world):
    world.step()
    return world.digest()


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_command_given_between_ticks_is_kept(command, tmp_path):
    world = commanded(command)
    save(world, tmp_path / "a.save")
    snapshot, digest = world.snapshot(), next_digest(world)
    world.restore(snapshot)
    assert next_digest(world) == next_digest(load_scene(tmp_path / "a.save", compile=False)) == digest
    assert digest != next_digest(commanded())


def test_a_rewind_gives_such_a_command_again():
    bench = Workbench(commanded())
    bench.step(2)
    bench.world.characters[1].hurt(bench.world.characters[2], 2)
    bench.step(2)
    assert [bench.seek(tick) or bench.world.characters[2].health for tick in (2, 3, 0, 4)] == [5, 3, 5, 3]


@pytest.mark.parametrize(
    ("name", "value"),
    [("order_target", 7), ("order_source", -1), ("order_key", 99), ("next_x", 1e9), ("firing", 9), ("aim_x", np.nan)],
)
def test_a_waiting_command_that_machine_code_would_trust_is_refused(name, value, tmp_path):
    save(commanded(*(COMMANDS[command] for command in ("move", "shoot", "spawn"))), path := tmp_path / "a.save")
    document, arrays = read_save(path)
    write_save(path, document, arrays | {f"waiting/{name}": np.full_like(arrays[f"waiting/{name}"], value)})
    with pytest.raises(InputError, match=f"the waiting command {name} holds an impossible value"):
        load_scene(path)


def test_a_rule_that_is_switched_off_can_be_switched_on_after_loading(tmp_path):
    bench = Workbench(load_scene("duel", compile=False))
    bench.move_rule(0, 3, 0)
    bench.switch_rule(0, 2, on=False)
    save(bench.world, tmp_path / "a.save")
    resumed = Workbench(load_scene(tmp_path / "a.save", compile=False))
    lineup = [("AttackEnemy", True), ("Die", True), ("FindEnemy", False), ("FollowEnemy", True)]
    assert [(entry.name, entry.on) for entry in resumed.lineup(0)] == lineup
    resumed.switch_rule(0, 2, on=True)
    assert [rule.name for rule in resumed.world.actors[0].rules] == [name for name, _ in lineup]


def test_who_is_taken_over_in_turns_is_saved(tmp_path):
    world = load_scene(RELEASED / "turns.toml", compile=False)
    turns = world.systems["turns"]
    for piece in world.characters:
        (turns.give_back if turns.is_taken_over(piece) else turns.take_over)(piece)
    save(world, tmp_path / "a.save")
    resumed = load_scene(tmp_path / "a.save", compile=False)
    assert list(map(resumed.systems["turns"].is_taken_over, resumed.characters)) == list(
        map(turns.is_taken_over, world.characters)
    )


def named(module, name, folder=None, **more):
    return ["named", {"module": module, "name": name, "folder": folder and [str(folder)], **more}]


STANDARD = Path(json.__file__).parent.parent
FORBIDDEN = {
    "this.s": named("this", "s"),
    "this.d": named("this", "d", STANDARD),
    "builtins.print": named("builtins", "print"),
    "pytest.exit": named("pytest", "exit"),
    "rulebots.cli.main": named("rulebots.cli", "main"),
    "rulebots.rules.combinators.copy": named("rulebots.rules.combinators", "copy"),
    "rulebots.rules.combinators.name_of": named("rulebots.rules.combinators", "name_of"),
    "mine.getcwd": named("mine", "getcwd", "."),
    "mine.os": named("mine", "os", "."),
    "chore.py": named("chore", "main", "."),
    "chore.main": named("chore", "main"),
}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("place", ["victory", "setting"])
@pytest.mark.parametrize("name", FORBIDDEN)
def test_a_save_reaches_only_rules(name, place, version, write, monkeypatch, tmp_path):
    write("mine.py", "import os\nfrom os import getcwd\ndef won(world): return None")
    write("chore.py", "open('ran', 'w').close()\ndef main(argv): pass")
    monkeypatch.syspath_prepend(tmp_path)
    world = World(compile=False)
    world.factory.create(0, rules=[Die()])
    save(world, "a.save")
    document, arrays = read_save(Path("a.save"))
    (document if place == "victory" else document["rules"][0]["settings"])[place] = FORBIDDEN[name]
    write_save(Path("a.save"), document | {"version": version}, arrays)
    with pytest.raises(InputError, match=rf"names \S*{name}, which is not .* only the stock rules and your own"):
        load_scene("a.save")
    assert "this" not in sys.modules and not Path("ran").exists()


def test_no_path_leads_through_a_rule_file_into_a_library(write):
    write("mine.py", "import os\ndef won(world): return None")
    save(World(), "a.save")
    document, arrays = read_save(Path("a.save"))
    for victory in (named("mine", "os.getcwd", "."), named("mine", "won", ".", steps=[".__globals__", "['os']"])):
        write_save(Path("a.save"), document | {"victory": victory}, arrays)
        with pytest.raises(InputError, match="which is no longer in"):
            load_scene("a.save")


def test_a_librarys_function_is_refused_when_saving_too(tmp_path):
    world = World()
    world.victory = zipfile.is_zipfile
    with pytest.raises(InputError, match=r"cannot save world\.victory: zipfile\.is_zipfile is not in a rule file"):
        save(world, tmp_path / "a.save")

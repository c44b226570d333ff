"""The promised names, each on a line with its signature. `python -m tests.api` rewrites api.txt.

A name is promised if a public module exports it, and a member if the docs mention it.
"""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

import typer

from rulebots import IRule, Rule, World, load_scene, why
from rulebots.cli import app
from rulebots.crafting import Inventory, Planner, check, read_recipes
from rulebots.engine.handle import Handle
from rulebots.systems.plugins import all_installed
from rulebots.workbench import Workbench
from rulebots.workbench.explanation import Command, Line
from tests.test_docs import PAGES

PINNED = Path(__file__).with_name("api.txt")
MODULES = ["", ".core", ".rules", ".workbench", ".lab", ".jobs", ".view", ".frame", ".host", ".env", ".server"]
MODULES += [
    ".systems",
    *(f".{each.name}{part}" for each in all_installed() for part in ("", ".rules")[: 1 + bool(each.rules)]),
]
APART = [".lab.plots.plot", ".web.report.report", ".rules.roaming.Place", ".turns.piece.Piece"]
"""Not exported by their packages, which must import quickly or hold rules alone."""
HANDED_OUT = {"Ablation", "Battle", "Bundle", "Comparison", "Lost", "OpenWorld", "Tournament", "Town", "Tuning"}
"""Programs never call these classes, nor those of handles."""
INTERNAL = {"compiles", "install", "options", "python", "record", "runner", "scatter", "table"}
"""Members whose names the docs use for something else."""


def exports():
    names = [f"{module}.{name}" for module in MODULES for name in import_module(f"rulebots{module}").__all__]
    places = (f"rulebots{name}".rpartition(".") for name in names + APART)
    return {f"{module}.{name}": getattr(import_module(module), name) for module, _, name in places}


def reached():
    """Objects that programs are handed, and never make."""
    world = World(compile=False)
    explanation, bench = why(world, world.factory.create(0)), Workbench(world)
    book = read_recipes("stone_age")
    scenes = {"turns": "tactics", "crafting": "stone-age", "town": "village"}
    systems = {name: load_scene(scene, compile=False).systems[name] for name, scene in scenes.items()}
    systems["life"] = World(compile=False, systems={"life": {}}).systems["life"]
    return {
        "world": world,
        **{f"world.{name}": getattr(world, name) for name in ("factory", "terrain", "teams", "squads", "places")},
        **{f'world.systems["{name}"]': system for name, system in systems.items()},
        "squad": world.squads.create(0, 1, (0, 0)),
        "explanation": explanation,
        "explanation.rules[0]": explanation.rules[0],
        "explanation.rules[0].lines[0]": Line("execute", "flee.py", 1, ""),
        "explanation.commands[0]": Command(),
        "bench": bench,
        **{f"bench.{name}": getattr(bench, name) for name in ("pauses", "history")},
        "book": book,
        "plan": Planner(book).plan(Inventory(book, {}), "metal mace"),
        "check(...)": check(Inventory(book, {}), book.makers["metal mace"][0]),
    }


def signature(thing):
    """Names, order and defaults, which are what a caller depends on."""
    if not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return ""
    if inspect.isclass(thing) and (thing is IRule or issubclass(thing, Handle) or thing.__name__ in HANDED_OUT):
        return ""
    try:
        given = inspect.signature(thing).parameters.values()
    except ValueError:  # it is built in
        return ""
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in given if p.name != "self"])
    return re.sub(r"=<.*?>(?=[,)])", "=...", str(bare))  # a function's repr differs from run to run


def members(thing):
    cls = thing if inspect.isclass(thing) else type(thing)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("rulebots")]
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
    names |= set() if thing is cls else set(getattr(thing, "__dict__", ()))
    names -= set(vars(Rule)) if issubclass(cls, Rule) and cls is not Rule else set()
    for name in sorted(name for name in names - INTERNAL if not name.startswith("_")):
        member = inspect.getattr_static(cls, name, None)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
        yield name, signature(getattr(cls, name)) if is_method else ""


def options():
    for name, command in typer.main.get_command(app).commands.items():
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"rulebots {name} {flag if flag.startswith('-') else flag.upper()}"


def taught():
    """Every word that the manual sets as code."""
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page.stem != "architecture")
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))))


def lines(wanted=lambda member: True):
    said = set()
    for path, thing in (exports() | reached()).items():
        if path.startswith("rulebots"):
            yield path + signature(thing)
        if inspect.isclass(thing) or not path.startswith("rulebots"):
            for name, call in members(thing):
                cls = thing if inspect.isclass(thing) else type(thing)
                origin = next((base for base in cls.__mro__ if name in vars(base)), cls), name
                if wanted(name) and origin not in said:  # once, for the first class that has it
                    said.add(origin)
                    yield f"{path}.{name}{call}"
    yield from options()


if __name__ == "__main__":
    PINNED.write_text("\n".join(lines(taught().__contains__)) + "\n", encoding="utf-8")

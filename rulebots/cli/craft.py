"""`rulebots craft`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulebots.cli.exits import UNREACHABLE
from rulebots.cli.options import AsJson
from rulebots.cli.output import console, progress_bar, say, table
from rulebots.core.limits import MAX_SEED

if TYPE_CHECKING:
    from rulebots.crafting.plan import Plan, Step

_RECIPES = "A recipe table in TOML, CSV or xlsx, or the shipped one, stone_age."
_SEEDS = "Run the experiment on seeds 0 to N - 1. With 0, only plan."
_TREE_LINES = 60


def craft(
    recipes: Annotated[str, typer.Argument(metavar="RECIPES", help=_RECIPES)],
    target: Annotated[str | None, typer.Option(metavar="ITEM", help="What to make. Without it, go for value.")] = None,
    graph: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the table as .png, .svg or .pdf.")] = None,
    seeds: Annotated[int, typer.Option("--seeds", min=0, max=10**6, metavar="N", help=_SEEDS)] = 1000,
    turns: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="The length of each run.")] = 100,
    slots: Annotated[int | None, typer.Option(min=1, metavar="N", help="Limit the inventory.")] = None,
    advisor: Annotated[bool, typer.Option("--advisor", help="Train the neural advisor, and run it too.")] = False,
    seed: Annotated[int, typer.Option("--seed", min=0, max=MAX_SEED, metavar="N", help="For training.")] = 0,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the advisor's arrays as .npz.")] = None,
    as_json: AsJson = False,
) -> None:
    """Plan how to craft an item, and measure how many an NPC makes."""
    from rulebots import crafting
    from rulebots.files.outputs import check_output

    if export:  # before the wait
        check_output(export, "the advisor's file", ".npz")
    book = crafting.read_recipes(recipes)
    planner = crafting.Planner(book)
    plan = planner.plan({}, target)
    if graph:
        from rulebots.crafting.graph import draw_graph

        draw_graph(book, plan, graph)
    steps = [{"makes": step.recipe.makes, "spend": step.spend, "tool": step.tool} for step in plan.steps]
    report: dict[str, Any] = {"target": plan.target, "unreachable": plan.unreachable, "gather": plan.gather}
    report |= {"steps": steps, "experiment": {}}
    if not as_json:
        _print_plan(plan)
    deciders: dict[str, Any] = {} if plan.unreachable else {"planner": lambda: planner}
    with progress_bar() as bar:
        if deciders and (advisor or export):
            task = bar.add_task("Training", total=100)
            network = crafting.train(book, seed, progress=lambda done: bar.update(task, completed=100 * done))
            report["network"] = {"can_errors": network.can_errors, "failed_crafts": network.failed_crafts}
            deciders["advisor"] = lambda: crafting.Advisor(network)
            if export:
                network.export(export)
        for name, new in deciders.items() if seeds else ():
            runs = bar.track(range(seeds), description=f"Running the {name}")
            report["experiment"][name] = asdict(crafting.experiment(book, new, target, runs, turns, slots))
    if as_json:
        print(json.dumps(report))
    else:
        _print_results(report, f"{'mean made' if target else 'mean value'} in {turns:,} turns, {seeds:,} seeds")
    if plan.unreachable:
        raise typer.Exit(UNREACHABLE)


def _print_plan(plan: "Plan") -> None:
    from rulebots.crafting.inventory import listed

    if plan.unreachable:
        say(f"{plan.target or 'Value'} is unreachable: {plan.unreachable}.")
        return
    say(f"{plan.target}: {plan.actions:,} action{'s' * (plan.actions != 1)} from an empty inventory.\n")
    say(f"  gather {listed(plan.gather)}")
    alike = Counter((step.recipe.makes, listed(step.spend), step.tool) for step in plan.steps)
    for (makes, spend, tool), times in alike.items():
        say(f"  craft {listed({makes: times})} from {spend}{' each' * (times > 1)}{f', with {tool}' if tool else ''}")
    say("")
    steps = {step.recipe.makes: step for step in plan.steps}
    lines = [plan.target, *_branches(plan.target, steps, "")]
    say("\n".join(lines[:_TREE_LINES] + ["..."] * (len(lines) > _TREE_LINES)))


def _branches(name: str, steps: dict[str, "Step"], indent: str) -> Iterator[str]:
    """Each item is opened up only where it first appears."""
    if step := steps.pop(name, None):
        parts = [(step.tool, f"{step.tool} (tool)")] if step.tool else []
        parts += [(part, f"{count} {part}") for part, count in step.spend.items()]
        for place, (part, label) in enumerate(parts, 1):
            yield f"{indent}{'`-' if place == len(parts) else '|-'} {label}"
            yield from _branches(part, steps, indent + ("   " if place == len(parts) else "|  "))


def _print_results(report: dict[str, Any], heading: str) -> None:
    if report["experiment"]:
        numeric = (heading, "crafts", "refused by the check")
        rows = table("", *numeric, numeric=numeric)
        for name, outcome in report["experiment"].items():
            rows.add_row(name, f"{outcome['made']:,.3f}", f"{outcome['crafts']:,}", f"{outcome['refused']:,}")
        console().print("", rows)
    if rates := report.get("network"):
        wrong, failed = f"{rates['can_errors']:.2%}", f"{rates['failed_crafts']:.2%}"
        say(f'\nOn fresh inventories, {wrong} of "can" answers are wrong, and {failed} of chosen crafts would fail.')

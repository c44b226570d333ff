"""Why a fighter chose a rule, and what it knew, as plain data. `client/why.js` shows it."""

from collections.abc import Mapping

from rulebots.combat.character import Character
from rulebots.frame import Painter
from rulebots.web.packing import Plain
from rulebots.workbench.explanation import Verdict
from rulebots.workbench.facts import own_facts
from rulebots.workbench.spelling import shown

_MOST_LINES, _LONGEST = 12, 400

Facts = list[tuple[str, list[tuple[str, str]]]]
"""Tables of names and values, each with its heading."""


def plain_verdict(verdict: Verdict) -> Plain:
    """Whatever is empty is left out."""
    asked = verdict.outcome != "not asked"
    plain = {
        "name": verdict.name.partition("(")[0] if verdict.parts else verdict.name,  # the parts have rows
        "outcome": verdict.outcome,
        "remark": verdict.remark[:_LONGEST],
        "reads": [read[:_LONGEST] for read in verdict.evidence],
        "settings": asked and ", ".join(f"{name}={shown(value)}" for name, value in verdict.settings.items()),
        "parts": [plain_verdict(part) for part in verdict.parts] if asked else [],
        "lines": [
            ["  " * line.depth + line.source[:_LONGEST], line.evidence, [str(command) for command in line.commands[:5]]]
            for _, line in [*verdict.listing(_MOST_LINES)][: 2 * _MOST_LINES]
        ],
    }
    return {key: value for key, value in plain.items() if value}


def plain_facts(painter: Painter, me: Character) -> Facts:
    """What systems and typed state say of a fighter in the part in focus."""
    world = painter.viewer.world
    inspected = {name: it for some in painter.ask(lambda looks: looks.inspect(me)) for name, it in some.items()}
    tables = [(" and ".join(world.systems).capitalize(), inspected), *own_facts(world, me).items()]
    return [(heading, plain_table(table)) for heading, table in tables if table]


def plain_table(table: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(str(name), plain_value(value)) for name, value in table.items()]


def plain_value(value: object) -> str:
    return value[:_LONGEST] if isinstance(value, str) else f"{value:,}" if type(value) is int else shown(value, 1)

"""From what was seen in battles to the mistakes that explain it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulebots.core.rule import name_of
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.workbench.rule_usage import ENOUGH_FIGHTERS, IDLE_TICKS, RuleUsage, Usages
from rulebots.world.world import World

_ENOUGH_HIDDEN = 5
"""If even half of those who want a rule got to use it, so many in a row would miss it less than 5% of the time."""


@dataclass(frozen=True)
class Finding:
    mistake: str
    rules: tuple[str, ...]
    message: str


def from_usage(usages: Usages, *, fought: bool) -> Iterator[Finding]:
    """Without a fight, it is no surprise that rules go unused."""
    for name, fighters in _unused(usages).items() if fought else ():
        kinds = ", ".join(dict.fromkeys(kind for (kind, _), usage in usages.items() if usage.name == name))
        advice = "See what it reads with: rulebots run SCENE --ticks N --why ID"
        advice = advice if fighters >= ENOUGH_FIGHTERS else f"{_doubt(fighters)} {advice}"
        yield Finding("never applies", (name,), f"{name} ({kinds}) was chosen 0 times. {advice}")
    for kind, usage in _shadowed(usages):
        (above, times), fighters = usage.hidden_by.most_common(1)[0], len(usage.hidden_for)
        cause = f"was never chosen. In {times:,} spot check{'s' * (times != 1)} it applied, but {above} came first"
        advice = f"Move it above {above}." if fighters >= _ENOUGH_HIDDEN else _doubt(fighters)
        yield Finding("shadowed", (usage.name, above), f"{usage.name} ({kind}) {cause}. {advice}")
    for (kind, _), usage in usages.items():
        name = usage.name
        for place, flips in usage.flips.items():
            above, advice = usages[kind, place].name, "Leave a gap between their conditions, or commit with memory."
            cause = f"took over from each other {flips:,} times in quick succession"
            yield Finding("flips", (above, name), f"{above} and {name} ({kind}) {cause}. {advice}")
        # Now and then anyone is stuck in a corner. It is a mistake when it is most of what the rule does.
        if usage.idle >= IDLE_TICKS and 2 * usage.idle > usage.applied:
            cause = f"was chosen {usage.idle:,} times in long runs that changed nothing, and kept lower rules out"
            advice = "Make can_execute stricter, or set waits = True on a rule that is meant to stand still."
            yield Finding("no effect", (name,), f"{name} ({kind}) {cause}. {advice}")


def in_doubt(usages: Usages) -> bool:
    """Whether some finding rests on so few fighters that it may be chance."""
    few_had_it = any(fighters < ENOUGH_FIGHTERS for fighters in _unused(usages).values())
    return few_had_it or any(len(usage.hidden_for) < _ENOUGH_HIDDEN for _, usage in _shadowed(usages))


def _doubt(fighters: int) -> str:
    return f"That rests on {fighters} fighter{'s' * (fighters != 1)}, so it may be chance: play more --seeds."


def _unused(usages: Usages) -> dict[str, int]:
    """The rules that were never seen to apply, and how many fighters had each. A stock kind's list is no mistake."""
    used = {usage.name for usage in usages.values() if usage.applied or usage.hidden_by}
    fighters: dict[str, set[tuple[int, int]]] = {}
    lists: dict[str, list[str]] = {}
    for kind, place in sorted(usages):
        lists.setdefault(kind, []).append(usages[kind, place].name)
    stock = [[*map(name_of, make()[0])] for make in STOCK_KINDS.values()]
    for (kind, _), usage in usages.items():
        if lists[kind] not in stock:
            fighters.setdefault(usage.name, set()).update(usage.fighters)
    return {name: len(some) for name, some in fighters.items() if name not in used}


def _shadowed(usages: Usages) -> Iterator[tuple[str, RuleUsage]]:
    run = {usage.name for usage in usages.values() if usage.applied}
    for (kind, _), usage in usages.items():
        # A rule that works for other kinds, and is seldom even wanted by this one, is a fallback.
        fallback = usage.name in run and 10 * usage.hidden_by.total() < usage.spot_checks
        if usage.hidden_by and not usage.applied and not fallback:
            yield kind, usage


def left_in_python(world: World) -> Iterator[Finding]:
    world.prepare()
    rules = [rule for part in world.parts for runner in part.runners for rule in runner.compiled_rules]
    for rule in {id(rule.rule): rule for rule in rules}.values() if world.runner.compiles else ():
        for reason in rule.reasons:
            name = name_of(rule.rule)
            yield Finding("in Python", (name,), f"{name} is not compiled, because {reason}.")


def from_bodies(lying: Counter[tuple[str, str]]) -> Iterator[Finding]:
    for (kind, rule), count in lying.items():
        cause = f"They keep choosing {rule}. Put Die above it." if rule else "No rule applies to them. Add Die."
        message = f"{count:,} of kind {kind} still lay there a minute after the battle. {cause}"
        yield Finding("bodies stay", (rule,) if rule else (), message)


def stalemate(world: World, cause: str) -> Finding:
    living = [actor for part in world.parts for actor in part.actors if actor.me.is_alive]
    doing = Counter("no rule" if actor.current is None else name_of(actor.current) for actor in living).most_common(3)
    sides = " against ".join(f"{alive:,}" for alive in world.survivors() if alive)
    on = ", ".join(f"{count:,} on {name}" for name, count in doing)
    message = f"Seed {world.seed} is undecided at tick {world.tick:,}, {cause}: {sides}, with {on}."
    return Finding("stalemate", tuple(name for name, _ in doing if name != "no rule"), message)

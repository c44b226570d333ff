"""From what was seen in battles to the mistakes that explain it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulebots.core.rule import name_of
from rulebots.workbench.habits import IDLE_TICKS, Habits
from rulebots.world.world import World


@dataclass(frozen=True)
class Finding:
    mistake: str
    rules: tuple[str, ...]
    message: str


def from_habits(habits: Habits, *, fought: bool) -> Iterator[Finding]:
    """Without a fight, it is no surprise that rules go unused."""
    run = {habit.name for habit in habits.values() if habit.applied}
    used = run | {habit.name for habit in habits.values() if habit.hidden_by}
    for name in dict.fromkeys(habit.name for habit in habits.values() if fought and habit.name not in used):
        kinds = ", ".join(dict.fromkeys(kind for (kind, _), habit in habits.items() if habit.name == name))
        advice = "See what it reads with: rulebots run SCENE --ticks N --why ID"
        yield Finding("never applies", (name,), f"{name} ({kinds}) was chosen 0 times. {advice}")
    for (kind, _), habit in habits.items():
        name = habit.name
        # A rule that works for other kinds, and is seldom even wanted by this one, is a fallback.
        fallback = name in run and 10 * habit.hidden_by.total() < habit.spot_checks
        if habit.hidden_by and not habit.applied and not fallback:
            above, times = habit.hidden_by.most_common(1)[0]
            cause = f"was never chosen. In {times:,} spot checks it applied, but {above} came first"
            yield Finding("shadowed", (name, above), f"{name} ({kind}) {cause}. Move it above {above}.")
        for place, flips in habit.flips.items():
            above, advice = habits[kind, place].name, "Leave a gap between their conditions, or commit with memory."
            cause = f"took over from each other {flips:,} times in quick succession"
            yield Finding("flips", (above, name), f"{above} and {name} ({kind}) {cause}. {advice}")
        # Now and then anyone is stuck in a corner. It is a mistake when it is most of what the rule does.
        if habit.idle >= IDLE_TICKS and 2 * habit.idle > habit.applied:
            cause = f"was chosen {habit.idle:,} times in long runs that changed nothing, and kept lower rules out"
            advice = "Make can_execute stricter, or set waits = True on a rule that is meant to stand still."
            yield Finding("no effect", (name,), f"{name} ({kind}) {cause}. {advice}")


def left_in_python(world: World) -> Iterator[Finding]:
    world.prepare()
    for rule in dict.fromkeys(rule for each in world.runners for batch in each.batches for rule, _ in batch.steps):
        if rule.sweep is None and world.runner.compiles:
            name = name_of(rule.rule)
            yield Finding("in Python", (name,), f"{name} is not compiled, because {rule.reason}.")


def from_bodies(lying: Counter[tuple[str, str]]) -> Iterator[Finding]:
    for (kind, rule), count in lying.items():
        cause = f"They keep choosing {rule}. Put Die above it." if rule else "No rule applies to them. Add Die."
        message = f"{count:,} of kind {kind} still lay there a minute after the battle. {cause}"
        yield Finding("bodies stay", (rule,) if rule else (), message)


def stalemate(world: World, cause: str) -> Finding:
    living = [actor for actor in world.actors if actor.me.is_alive]
    doing = Counter("no rule" if actor.current is None else name_of(actor.current) for actor in living).most_common(3)
    sides = " against ".join(f"{alive:,}" for alive in world.survivors() if alive)
    on = ", ".join(f"{count:,} on {name}" for name, count in doing)
    message = f"Seed {world.seed} is undecided at tick {world.tick:,}, {cause}: {sides}, with {on}."
    return Finding("stalemate", tuple(name for name, _ in doing if name != "no rule"), message)

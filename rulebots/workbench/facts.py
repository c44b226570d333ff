"""The values that the inspector lists below a fighter's rules."""

from rulebots.combat.character import Character
from rulebots.workbench.explanation import Explanation
from rulebots.workbench.typed_state import typed_state
from rulebots.world.world import World


def facts(world: World, me: Character, explanation: Explanation) -> dict[str, dict[str, object]]:
    """By heading. An optional stat is left out while it has its default."""
    table = world.table
    unused = {name: field.blank for name, field in table.fields.items() if field.stat}
    unused |= {"health": me.health, "max_health": me.max_health}  # these are in the card's header
    stats: dict[str, object] = {name: value for name, value in explanation.stats.items() if unused.get(name) != value}
    for name, base in explanation.stats.items():
        if name != "health" and (changed := me.effective(name)) != base:
            stats[name] = f"{base:.4g} → {changed:.4g}"
    own = {"State": _state(world, me), **typed_state(me), "Stats": stats, "Memory": explanation.memory}
    return own | _shared(world, me)


def own_facts(world: World, me: Character) -> dict[str, dict[str, object]]:
    """Those that users' rules and systems keep in shapes of their own."""
    return typed_state(me) | _shared(world, me)


def _shared(world: World, me: Character) -> dict[str, dict[str, object]]:
    shared = {name: me.team_memory[name] for name in world.table.team_memory} if me.team >= 0 else {}
    return {
        "Team memory": {name: value for name, value in shared.items() if value},
        **{name.capitalize(): system.declared.facts(system, me) for name, system in world.plugins.items()},
    }


def _state(world: World, me: Character) -> dict[str, object]:
    state: dict[str, object] = {"enemy": _named(me.enemy) if me.has_enemy else "none"}
    if (attacker := me.last_attacker) is not None:
        state["hit by"] = _named(attacker)
    if not me.has_enemy and me.last_seen is not None:
        state["last seen at"] = me.last_seen
    if me.experience:
        state |= {"level": me.level, "experience": round(me.experience, 2)}
    return state | {effect: f"{seconds:.1f} s" for effect, seconds in effects_on(world, me).items()}


def effects_on(world: World, me: Character) -> dict[str, float]:
    """With the seconds that each has left. It does not ask `has_effect`, which would wake a system."""
    table = world.table
    if "condition" not in table.awake:
        return {}
    left = {effect: table.effect_until[effect][table.slot_of(me.id)] - table.tick for effect in table.effects}
    return {effect: ticks / table.ticks_a_second for effect, ticks in left.items() if ticks > 0}


def _named(other: Character) -> str:
    return f"{other.kind} {other.id}"

"""Founding squads and giving them members, between ticks."""

from collections.abc import Sequence

import numpy as np

from rulebots.combat.squads.columns import TRAIL, SquadColumns, members_of, pair, position_of, set_pair, size_of
from rulebots.combat.squads.ground import is_joined, unit
from rulebots.combat.squads.places import draw_up, lay_trail
from rulebots.combat.squads.shapes import COLUMN, usual_files
from rulebots.core.limits import MAX_SQUAD, MAX_SQUADS
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY


def found(
    table: SquadColumns, team: int, shape: int, abreast: int, spacing: float, front: Vec, facing: Vec | None
) -> int:
    """Unless told where, it faces straight into the field from the nearest edge."""
    squad = table.add_squad()
    table.squad_team[squad], table.squad_shape[squad], table.squad_abreast[squad] = team, shape, int(abreast)
    table.squad_spacing[squad], table.squad_files[squad], table.squad_trail_gap[squad] = float(spacing), 1, 1.0
    is_at_side = abs(front.x) * table.half_height >= abs(front.y) * table.half_width
    inwards = Vec(-1.0 if front.x > 0 else 1.0, 0.0) if is_at_side else Vec(0.0, -1.0 if front.y > 0 else 1.0)
    set_pair(table.squad_first_heading, squad, inwards if facing is None else unit(facing - front, inwards))
    _stand(table, squad, front, pair(table.squad_first_heading, squad))
    return squad


def _stand(table: SquadColumns, squad: int, front: Vec, heading: Vec) -> None:
    set_pair(table.squad_heading, squad, heading)
    for points in (table.squad_front, table.squad_goal, table.squad_facing, table.squad_end, table.squad_way):
        set_pair(points, squad, front)
    table.squad_stopover[2 * squad] = table.squad_stopover[2 * squad + 1] = NOBODY
    table.squad_filing[squad], table.squad_full_health[squad], table.squad_way_until[squad] = 0.0, 0.0, 0
    lay_trail(table, squad)
    table.version += 1


def middle_of(table: SquadColumns, slots: Sequence[int]) -> Vec:
    """Or the nearest of them to it, if that is in a wall."""
    points = [position_of(table, slot) for slot in slots]
    middle = sum(points, Vec(0.0, 0.0)) / len(points)
    nearest = min(points, key=lambda point: (point - middle).length)
    return middle if is_joined(table, nearest, middle) else nearest


def enlist(table: SquadColumns, squad: int, slots: Sequence[int], at_once: bool) -> None:
    new = np.array([slot for slot in slots if table.squad[slot] != squad], int)
    table.write(new, {"squad": squad, "squad_place": NOBODY})
    table.squad_full_health[squad] += float(table.array("max_health")[new].sum())
    if size := size_of(table, squad):
        files = min(table.squad_abreast[squad] or size, usual_files(COLUMN, size))
        length = table.squad_spacing[squad] * size / files
        if length / (TRAIL - 2) > table.squad_trail_gap[squad]:
            table.squad_trail_gap[squad] = length / (TRAIL - 2)
            lay_trail(table, squad)
        if at_once:
            _stand_in_order(table, squad)
        draw_up(table, squad)
        table.version += 1


def _stand_in_order(table: SquadColumns, squad: int) -> None:
    slots = sorted((table.roll[entry] for entry in members_of(table, squad)), key=lambda slot: table.reach[slot])
    draw_up(table, squad)
    spots, (x, y) = table.array("place_spot")[: 2 * len(slots)], pair(table.squad_heading, squad)
    values = {"squad_place": np.arange(len(slots)), "x": spots[::2], "y": spots[1::2], "face_x": x, "face_y": y}
    table.write(np.array(slots), values)


def enlist_wave(table: SquadColumns, squad: int, slots: range, forms_anew: bool, area: list[float]) -> None:
    """Newcomers join a squad, or form one like it. Where there is no room for them, they stay on their own."""
    if forms_anew:
        model, front = squad, middle_of(table, slots)
        if size_of(table, squad):
            if table.squad_count == MAX_SQUADS:
                return
            drill = table.squad_shape[model], table.squad_abreast[model], table.squad_spacing[model]
            squad = found(table, table.squad_team[model], *drill, front, None)
        _stand(table, squad, front, pair(table.squad_first_heading, model))
    if size_of(table, squad) + len(slots) <= MAX_SQUAD:
        enlist(table, squad, slots, forms_anew and area[:2] == area[2:])

"""Which team starts where, and which of them a change applies to."""

import copy

import numpy as np

from rulebots.core.errors import InputError
from rulebots.files.layout import Layout
from rulebots.files.problems import in_file
from rulebots.files.schema import DEFAULT_KIND
from rulebots.lab.variant import Variant

AS_WRITTEN = " (as written)"


def with_sides(variant: Variant, swap: bool) -> list[Variant]:
    """What is played on each seed."""
    return [variant, swapped(variant)] if swap else [variant]


def swapped(variant: Variant) -> Variant:
    """Each of two teams is turned half a circle and put where the other was, so its front rank stays in front."""
    if len(variant.teams) != 2 or not (variant.groups(0) and variant.groups(1)):
        raise InputError(f"{variant.name}: sides can be swapped only between exactly two teams that have fighters")
    other, scene = variant.copy(f"{variant.name}, sides swapped"), variant.scene()
    with in_file(variant.path):
        layout = Layout(scene, variant.path.parent)
    half = np.divide(layout.arena, 2)
    areas = [[layout.area_of(spawn) or layout.arena.corners for spawn in team.spawn] for team in scene.teams]
    boxes = [np.array(team, float).reshape(-1, 2, 2) for team in areas]
    bounds = [(box.min(axis=(0, 1)), box.max(axis=(0, 1))) for box in boxes]
    centres = sum(low + high for low, high in bounds) / 2
    for team, (low, high) in enumerate(bounds):
        pivot = np.clip(centres, high - half, low + half)  # keeps a wide team inside the arena
        for group, box in zip(other.groups(team), boxes[team], strict=True):
            corners = np.clip((pivot - box[::-1]).round(9) + 0.0, -half, half)
            if (facing := group.get("facing")) is not None:
                group["facing"] = (pivot - (layout.place(facing) if isinstance(facing, str) else facing)).tolist()
            if "position" in group:
                group["position"] = corners[0].tolist()
            elif "area" in group:
                group["area"] = corners.ravel().tolist()
    return other


def single_out(variant: Variant, kind: str, team: int) -> None:
    """If this team fields the kind, give the others a copy of it."""
    uses = [
        (number, group)
        for number in range(len(variant.teams))
        for group in variant.groups(number)
        if group.get("kind", DEFAULT_KIND) == kind
    ]
    if any(number == team for number, _ in uses):
        for number, group in uses:
            if number != team:
                group["kind"], table = kind + AS_WRITTEN, variant.kind(kind)
                variant.data["kinds"][group["kind"]] = copy.deepcopy(table)

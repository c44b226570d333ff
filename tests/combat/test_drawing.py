from enum import Enum

import numpy as np
import pytest

from rulebots import Rule, Vec, World, why
from rulebots.combat import drawing
from rulebots.core.errors import RuleError
from rulebots.frame import Painter, Text, Viewer
from rulebots.workbench import Workbench
from tests.tools import always, brawl, prepared


class Mood(Enum):
    CALM = 1


class Think(Rule):
    passive = True

    def can_execute(self, me):
        me.draw.circle(me, me.reach, (255, 0, 64.0))
        return me.is_alive

    def execute(self, me):
        if me.has_enemy:
            me.draw.line(me, me.enemy, color="red" if me.health < 3 else None)
        me.draw.text(
            me.position + Vec(0, 1), f"{me.kind} {me.health:.1f} {me.random():.0%} {Mood.CALM}", f"#{me.id % 10}00"
        )
        me.draw.text((0, 0), words=me.tick)


def watching(world, whose="all"):
    viewer = Viewer(world)
    viewer.drawings = whose
    return Painter(viewer)


def strokes(painter):
    return list(zip(*(np.asarray(column).tolist() for column in painter.frame().drawn), strict=True))


def alone(do):
    world = World(compile=False)
    world.factory.create(1, (1, 2), [always(do)])
    return world


def test_a_line_a_circle_and_a_text_reach_the_frame_for_one_tick():
    def draw(me):
        if me.tick == 0:
            me.draw.line(me, (3, 4), "orange")
            me.draw.circle(Vec(5, 6), 2)
            me.draw.text(me, "naïve ✓", [1, 2, 300])

    painter = watching(world := alone(draw))
    world.step()
    assert strokes(painter) == [
        (0, 0, 1, 2, 3, 4, 0, [255, 165, 0], ""),
        (0, 1, 5, 6, 5, 6, 2, [255, 185, 98], ""),  # its team's orange, paled
        (0, 2, 1, 2, 1, 2, 0, [1, 2, 255], "naïve ✓"),
    ]
    assert [shape.words for shape in painter.frame().layers[-1].shapes if isinstance(shape, Text)] == ["naïve ✓"]
    world.step()
    assert strokes(painter) == []


def test_it_compiles_draws_the_same_on_any_threads_and_leaves_the_digest_alone():
    unseen, *seen = (brawl([Think()], compile=n != 1, count=90, threads=1 + 2 * (n == 3)) for n in range(4))
    painters = [watching(prepared(world)) for world in seen]
    prepared(unseen)
    for _ in range(4):
        for world in (unseen, *seen):
            world.step(15)
        assert {world.digest() for world in seen} == {unseen.digest()}
        assert strokes(painters[0]) == strokes(painters[1]) == strokes(painters[2]) != []
    assert len(unseen.table.array("strokes")) == 0
    profile = seen[1].profile()
    seen[1].step()
    assert (profile.rows()[0].compiled, profile.rows()[0].handed_back) == (True, 0)


def test_a_viewer_sees_the_selected_everyone_or_nobody():
    painter = watching(world := brawl([Think()], compile=False, count=3), "selected")
    world.step()
    assert strokes(painter) == []
    painter.viewer.select(1)  # with no further tick, as when paused
    assert {stroke[0] for stroke in strokes(painter)} == {1}
    painter.viewer.drawings = "all"
    assert {stroke[0] for stroke in strokes(painter)} == {0, 1, 2}
    painter.viewer.drawings = "nobody"
    assert strokes(painter) == [] and not world.table.is_looked_at


def test_a_rewind_shows_what_was_drawn_then_and_asking_why_draws_nothing():
    painter = watching(world := brawl([Think()], compile=False, count=4))
    bench, seen = Workbench(world), [[]]
    for _ in range(70):
        bench.step()
        seen.append(strokes(painter))
    for tick in (60, 5, 61, 0, 70, 59):  # 60 is a keyframe
        bench.seek(tick)
        explanation = why(world, 0)
        assert strokes(painter) == seen[tick]
    assert "draw" not in repr(explanation.rules[0].reads)


@pytest.mark.parametrize("is_watched", [False, True])
@pytest.mark.parametrize(
    ("do", "message"),
    [
        (lambda me: me.draw.line(me, None), "a target is a character"),
        (lambda me: me.draw.circle(me, "big"), "'big' is not a number"),
        (lambda me: me.draw.circle(me, 1, (1, 2)), 'color must be such as "orange"'),
        (lambda me: me.draw.text(me, "x", 5), 'color must be such as "orange"'),
    ],
)
def test_a_mistake_is_the_same_watched_or_not(do, message, is_watched):
    world = alone(do)
    if is_watched:
        world.frame()
    with pytest.raises(RuleError, match=message):
        world.step()


def test_a_colour_with_no_such_name_is_told_once_and_drawn_grey(capsys):
    painter = watching(world := alone(lambda me: me.draw.circle(me, 1, "oragne")))
    for _ in range(3):
        world.step()
        assert strokes(painter)[0][7] == [150, 146, 136]
    assert capsys.readouterr().err.count("'oragne'") == 1


def test_what_is_past_the_limits_is_left_out(monkeypatch):
    monkeypatch.setattr(drawing, "MAX_STROKES", 300)
    painter = watching(world := alone(lambda me: [me.draw.text(me, "x" * (999 if n == 0 else 1)) for n in range(400)]))
    world.step()
    assert (len(drawn := strokes(painter)), len(drawn[0][-1])) == (300, 200)

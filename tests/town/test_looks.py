import itertools
import random

import numpy as np
import pytest

from rulebots import World, load_scene
from rulebots.compiler.program import Program
from rulebots.engine import machine_code
from rulebots.frame import Viewer
from rulebots.frame.camera import Camera
from rulebots.frame.painter import Painter
from rulebots.town import Build, Demolish
from rulebots.town.catalogue import KINDS
from rulebots.town.columns import DAY, NEEDS, RISKS
from rulebots.town.looks.art.sprites import picture, sprites_of
from rulebots.town.looks.builder import TOOLS, Builder
from rulebots.town.looks.overlays import OVERLAYS
from rulebots.town.looks.tiles import TINT_SHIFT, Cells
from rulebots.town.looks.tints import DIMMED, PLAIN, PLANNED, REFUSED, WATERED
from rulebots.view.controls import Controls
from rulebots.view.input.keys import Keyboard
from rulebots.view.panels.layout import MARGINS, SMALLEST
from rulebots.view.widgets import Image, is_card
from rulebots.web.cards import plain_cards
from rulebots.workbench.battle import Battle
from tests.view.hands import Hands, looks_of


class Mayor(Hands):
    """Places are tiles, by their bottom left corners."""

    def __init__(self, world, size=(1280, 720)):
        super().__init__(Controls(Battle(world, live=False), Camera(world.size, *size, MARGINS)))
        self.world, self.town, self.view = world, world.systems["town"], looks_of(self.controls, "town")
        self.bench, self.keys = self.controls.battle.bench, Keyboard(self.controls)

    def pixel(self, x, y):
        return self.controls.camera.to_pixels(x + 0.5, y + 0.5)

    def pick(self, tool):
        self.look()
        button = [widget for widget in self.controls.shown if isinstance(widget, Image)][TOOLS.index(tool)]
        self.click(button.left + 9, self.controls.camera.height - button.top - 9)

    def point(self, *tile):
        self.controls.pointer = self.pixel(*tile)

    def hold(self, start, end):
        self.look()
        self.mouse.press(*self.pixel(*start))
        self.point(*end)

    def sweep(self, start, end):
        self.drag(self.pixel(*start), self.pixel(*end))

    def tap(self, *tile, primary=True):
        self.click(*self.pixel(*tile), primary)

    def reads(self):
        return f"|{'|'.join(label.text for label in self.look())}|"

    def cells(self):
        return next(it for it in self.controls.painter.frame().layers if it.name == "town.map").shapes[0].cells

    def tints(self):
        return self.cells() >> TINT_SHIFT

    def tint_at(self, *tile):
        return self.tints()[self.town.land.tile_at(tile)]

    def legend_at(self, *tile):
        return dict(self.view.overlay.legend)[self.tint_at(*tile)]


def mayor_of(plan="", days=0, size=20, **settings):
    """The plan's bottom left tile is at the origin."""
    section = {"plan": plan, "plan_at": [0, 0], "danger": 0, "treasury": 100} | settings
    world = World(size=size, compile=False, systems={"town": section})
    world.step(days * DAY)
    return Mayor(world)


def test_a_dragged_road_is_priced_and_shown_before_it_is_built():
    mayor = mayor_of()
    mayor.pick("road")
    mayor.hold((-3, 0), (2, 2))
    assert "|Build 8 tiles of road for 16|" in mayor.reads()
    assert np.count_nonzero(mayor.tints() == PLANNED) == 8
    assert (mayor.tint_at(2, 0), mayor.town.treasury, mayor.bench.log) == (PLANNED, 100, [])
    mayor.mouse.release(*mayor.pixel(2, 2))
    assert (mayor.town.kind_at((2, 1)), mayor.town.treasury) == ("road", 84)
    assert mayor.bench.log == [(0, Build("road", (-3, 0), (2, 2)))]


def test_dragged_houses_skip_what_is_in_the_way():
    mayor = mayor_of("===")
    mayor.pick("house")
    mayor.sweep((2, 1), (0, -1))
    assert (len(mayor.town.houses), mayor.town.treasury) == (6, 52)


def test_a_large_building_goes_under_the_mouse_where_it_is_let_go():
    mayor = mayor_of()
    mayor.pick("farm")
    mayor.sweep((-5, -5), (4, 4))
    assert mayor.bench.log == [(0, Build("farm", (3, 3), (3, 3)))]


@pytest.mark.parametrize(
    ("tool", "tile", "reason"),
    [
        ("well", (0, 0), "A well at (0, 0) would overlap a road"),
        ("statue", (4, 4), "That costs 120, and the treasury has 100"),
    ],
)
def test_a_refusal_is_red_says_why_and_costs_nothing(tool, tile, reason):
    mayor = mayor_of("=")
    mayor.pick(tool)
    mayor.point(*tile)
    assert f"|{reason}|" in mayor.reads()
    assert mayor.tint_at(*tile) == REFUSED
    mayor.tap(*tile)
    assert (mayor.town.treasury, mayor.bench.log) == (100, [])


def test_a_wells_preview_shows_the_tiles_that_it_will_water():
    mayor = mayor_of()
    mayor.pick("well")
    mayor.point(-8, 3)
    shown = np.isin(mayor.tints(), (WATERED, PLANNED))
    mayor.tap(-8, 3)
    assert np.array_equal(shown, mayor.town.table.grid("wells") > 0)


def test_a_drag_stops_at_the_edge_of_the_map_and_at_48_tiles():
    mayor = mayor_of(size=100, treasury=10_000)
    mayor.pick("house")
    mayor.sweep((-40, 48), (60, 55))
    assert len(mayor.town.houses) == 48 * 2


def test_demolishing_marks_and_clears_whole_buildings():
    mayor = mayor_of("MMh\nMMh\n===")
    mayor.keys.press("DELETE")
    mayor.hold((1, 0), (2, 1))
    assert "|Demolish 2 tiles of road, a house, a market|" in mayor.reads()
    assert (mayor.tint_at(0, 2), mayor.tint_at(2, 2)) == (REFUSED, PLAIN)
    mayor.mouse.release(*mayor.pixel(2, 1))
    assert [mayor.town.kind_at(at) for at in ((0, 2), (2, 2), (0, 0), (1, 0))] == [None, "house", "road", None]
    mayor.tap(-5, -5)
    assert mayor.bench.log == [(0, Demolish((1, 0), (2, 1)))]


def test_a_right_click_calls_off_a_drag_and_keeps_the_tool():
    mayor = mayor_of()
    mayor.pick("road")
    mayor.hold((0, 0), (5, 0))
    mayor.tap(5, 0, primary=False)
    mayor.mouse.release(*mayor.pixel(5, 0))
    assert (mayor.bench.log, mayor.view.builder.tool) == ([], "road")
    mayor.tap(5, 0, primary=False)
    assert mayor.view.builder.tool is None


def test_escape_puts_down_the_tool_then_closes_the_card_and_the_overlay_and_only_then_quits():
    mayor = mayor_of("h")
    mayor.tap(0, 0)
    mayor.pick("well")
    mayor.keys.press("O")
    seen = []
    for _ in range(4):
        assert not mayor.controls.quitting
        mayor.keys.press("ESCAPE")
        seen.append((mayor.view.builder.tool, "|Hut|" in mayor.reads(), bool(mayor.view.overlay)))
    assert seen == [(None, True, True), (None, False, True), (None, False, False), (None, False, False)]
    assert mayor.controls.quitting


def test_building_is_rewound_and_replayed():
    mayor = mayor_of("=====")
    mayor.bench.step(10)
    mayor.pick("house")
    mayor.sweep((0, 1), (4, 1))
    mayor.bench.step(2 * DAY)
    digest, drawn = mayor.world.digest(), mayor.cells()
    mayor.bench.seek(5)
    assert (mayor.town.houses, np.count_nonzero(mayor.cells())) == ([], 5)
    mayor.bench.seek(mayor.bench.end)
    assert mayor.world.digest() == digest
    assert np.array_equal(mayor.cells(), drawn)


def test_a_house_says_what_it_lacks_and_what_it_has():
    mayor = mayor_of("FFF.....\nFFFSSMMw\nFFFSSMMh\n========", days=20)
    mayor.tap(7, 1)
    grain = mayor.town.house_at((7, 1)).stock("grain")
    assert grain > 0
    for words in ("Cabin|Level 3 of 20, 1 by 1", f"Stock|grain|{grain}", "Needs religion, from a shrine or a|temple"):
        assert f"|{words}|" in mayor.reads()
    mayor.bench.change(Demolish((7, 2)))
    mayor.bench.step(DAY)
    assert "|To keep its level|Needs water, from a well or a fountain|" in mayor.reads()


def test_a_houses_rule_can_be_switched_off_from_its_card():
    mayor = Mayor(mayor_of("hw\n==").world, (1280, 1400))
    mayor.tap(0, 1)
    x, y = mayor.find("Evolve")
    mayor.click(x - 15, y)
    mayor.bench.step(10 * DAY)
    assert mayor.town.census() == {"Hut": 1}


def test_a_fighter_comes_before_the_house_that_it_stands_on():
    mayor = mayor_of("hh")
    me = mayor.world.factory.create(0, (0.5, 0.5))
    mayor.tap(0, 0)
    assert mayor.controls.selected == me
    mayor.tap(1, 0)
    assert (mayor.controls.selected, "|Hut|" in mayor.reads()) == (None, True)


def test_the_summary_counts_what_holds_houses_back_and_shows_where():
    mayor = mayor_of("hw......h.h\n===========", days=9, size=30)
    assert "|Held back by|Water|2|Food|1|" in mayor.reads()
    mayor.click(*mayor.find("Water"))
    assert [mayor.legend_at(x, 1) for x in (0, 3, 8)] == ["Has well water", "Ground in reach", "Needs it to rise"]
    assert (mayor.tint_at(1, 1), mayor.tint_at(-9, -9)) == (PLAIN, DIMMED)
    mayor.bench.change(Demolish((1, 1)))
    assert mayor.legend_at(0, 1) == "Needs it to keep its level"


def test_overlays_of_problems_tax_desirability_and_risk():
    mayor = mayor_of("h.......\n........\n........\nhg......\n========", days=45, danger=1)
    seen = {}
    for name in ("problems", "tax", "desirability", "collapse"):
        mayor.click(*mayor.find(name.capitalize()))
        seen[name] = mayor.legend_at(0, 1), mayor.legend_at(0, 4)
    assert seen == {
        "problems": ("Cannot rise", "Has no road"),
        "tax": ("Below 10 a month", "Below 10 a month"),
        "desirability": ("1 to 9", "1 to 9"),
        "collapse": ("5% to 25%", "Under 5%"),
    }


def test_every_need_and_risk_has_an_overlay_whose_legend_explains_its_colours():
    mayor, seen = Mayor(load_scene("raid", compile=False)), []
    for _ in OVERLAYS:
        mayor.keys.press("O")
        seen.append(mayor.view.overlay.name)
        assert mayor.find(mayor.view.overlay.name.capitalize())
        assert "|".join(meaning for _, meaning in mayor.view.overlay.legend) in mayor.reads()
        assert set() < set(mayor.tints().ravel()) - {PLAIN, DIMMED} <= dict(mayor.view.overlay.legend).keys()
    assert sorted(seen) == sorted([*NEEDS, *RISKS, "tax", "problems"])


@pytest.mark.parametrize("size", [SMALLEST, (1280, 720)])
def test_every_kind_has_a_card_and_no_cards_overlap(size):
    mayor = Mayor(mayor_of(treasury=10_000).world, size)
    mayor.view.overlay = OVERLAYS["desirability"]
    for kind in KINDS:
        mayor.bench.change(Build(kind, (0, 0)))
        mayor.tap(0, 0)
        assert f"|{'Hut' if kind == 'house' else kind.capitalize()}|" in mayor.reads()
        for a, b in itertools.combinations(filter(is_card, mayor.controls.shown), 2):
            assert not (-a.width < a.left - b.left < b.width and -a.height < a.top - b.top < b.height)
        mayor.bench.change(Demolish((0, 0)))


def test_twenty_levels_look_different_and_neighbours_vary():
    table = mayor_of("h" * 9).town.table
    table.array("people")[:9], slots, thumbnails = 1, np.arange(9), []
    for level in range(20):
        table.array("level")[:9] = level
        sprites = sprites_of(table, slots).tolist()
        assert len({picture(sprite).tobytes() for sprite in sprites}) > 1
        thumbnails.append(np.asarray(picture(sprites[0]).convert("RGBa").resize((8, 8)), float)[..., :3])
    assert min(np.abs(one - other).mean() for one, other in itertools.combinations(thumbnails, 2)) > 5


@pytest.mark.parametrize("seed", range(3))
def test_the_map_kept_up_to_date_is_the_map_drawn_afresh(seed):
    mayor = mayor_of("hhhhwh\nhhhhhh\n======", size=12, danger=30, treasury=10**6)
    chance, tiles, builder = random.Random(seed), Cells(), Builder(mayor.controls)
    for _ in range(60):
        builder.take(chance.choice(["house", "well", "demolish", chance.choice(TOOLS)]))
        builder.press(x := chance.uniform(-7, 7), y := chance.uniform(-7, 7))
        builder.release(x + chance.uniform(-3, 3), y + chance.uniform(-3, 3))
        mayor.bench.step(40) if chance.random() < 0.9 else mayor.bench.seek(mayor.world.tick - 70)
        assert np.array_equal(tiles.of(mayor.town.table), Cells().of(mayor.town.table))
    assert mayor.town.accounts["fires"] > 0


def test_walkers_and_fires_are_drawn_only_in_view():
    mayor = mayor_of("f.h\n===", days=2)
    mayor.town.land.wreck(mayor.town.table.slot_of(mayor.town.houses[0].id), by_fire=True)
    assert min(sum(map(len, mayor.view.below())), sum(map(len, mayor.view.above()))) > 0
    mayor.controls.camera.zoom_by(8)
    mayor.controls.camera.x = -10
    assert sum(map(len, [*mayor.view.below(), *mayor.view.above()])) == 0


def test_a_large_town_waits_for_the_compiler(monkeypatch):
    monkeypatch.setattr(Program, "advance", lambda program: None)
    machine_code._programs.cache_clear()
    towns = [mayor_of("hhhhhhhhhhhhhhhhhhhh\n" * rows, size=40) for rows in (15, 16)]
    for mayor in towns:
        mayor.controls.battle.live = True
        mayor.controls.battle.advance(0)
    assert [mayor.controls.battle.held for mayor in towns] == [False, True]


def test_only_a_live_viewer_puts_off_the_survey_until_it_is_compiled(monkeypatch):
    monkeypatch.setattr(Program, "advance", lambda program: None)
    machine_code._programs.cache_clear()
    mayor = mayor_of("hh\n", size=40)
    assert "Counting…" in mayor.reads()
    recorded = str(plain_cards(Painter(Viewer(mayor.world))))
    assert "Held back by" in recorded and "Counting…" not in recorded


def test_a_road_is_dragged_in_a_real_window(desktop):
    def is_road(screen):
        red, green, _ = screen[492, 569:693].mean(axis=0)
        return red > green > 110

    load_scene("village").prepare()
    desktop.start_narrated("play", "village")
    desktop.until_it_says("Treasury|2,500")
    assert not is_road(desktop.screen())
    desktop.do("mousemove 1056 100 click 1 mousemove 547 492 mousedown 1 mousemove 711 492")
    desktop.until_it_says("Build 9 tiles of road for 18")
    desktop.do("mouseup 1 click 3")
    desktop.until_it_says("Pick one, then click or drag on the map")
    desktop.until(is_road, "the road")
    assert desktop.quit() == ""


def test_a_window_closes_when_terminated_with_a_tool_in_hand(desktop):
    desktop.start_narrated("play", "village", "--no-compile")
    desktop.until_it_says("Treasury|2,500")
    desktop.do("key Delete")
    desktop.until_it_says("Clears buildings, ruins and roads")
    desktop.program.terminate()
    assert desktop.program.wait(timeout=20) == 0

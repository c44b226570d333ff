import itertools

import pytest

from rulebots.files.autosave import carry_on
from rulebots.frame.palette import CARD
from rulebots.view.widgets import Text
from tests.regions.worlds import ROVERS, March, open_world, scene
from tests.view.hands import Hands, looks_of, systems


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEBOTS_SAVES", str(tmp_path))


def frames(controls, count):
    controls.battle.live = False  # or the first ticks would start a compiler
    for _ in range(count):
        controls.battle.advance(1 / 60)


def pan(controls, right, up):
    controls.camera.pan(right * controls.camera.scale, up * controls.camera.scale)
    controls.battle.follow()


def test_the_region_under_the_camera_is_watched_and_rewind_replays_it(tmp_path, controls_for):
    controls = controls_for(world := open_world(tmp_path, rest=ROVERS))
    frames(controls, 20)
    pan(controls, -7, 6)  # over two seams of the torus
    assert (world.focus, controls.camera.x, controls.camera.y) == pytest.approx((8, 3, -4))
    frames(controls, 20)
    assert [region.tick for region in world.parts] == [22, *[4] * 7, 22]
    digest = world.digest()
    controls.battle.seek(5)
    pan(controls, 10, 0)
    controls.battle.toggle_pause()
    frames(controls, 35)
    assert (world.tick, world.digest()) == (40, digest)


def test_the_picture_does_not_jump_when_the_selected_fighter_crosses(tmp_path, controls_for):
    world = open_world(tmp_path)
    id = world.factory.create(0, (4, 0), [March()]).id
    controls, pixels = controls_for(world), []
    controls.select(id)
    for _ in range(60):
        frames(controls, 1)
        pixels.append(controls.camera.to_pixels(*controls.selected.position)[0])
    assert (world.watched, world.followed) == (1, id)
    assert max(abs(b - a) for a, b in itertools.pairwise(pixels)) < 0.1 * controls.camera.scale


def test_a_click_selects_a_fighter_beyond_the_seam(tmp_path, controls_for):
    world = open_world(tmp_path)
    id = world.parts[1].factory.create(0, (-4.5, 0), []).id
    controls = controls_for(world)
    controls.click(*controls.camera.to_pixels(5.5, 0))
    assert (world.focus, controls.selected.id) == (1, id)


@pytest.mark.parametrize("side", [1, 3, 7])
def test_the_map_counts_each_biome_and_fits_the_window(tmp_path, controls_for, side):
    controls = controls_for(open_world(tmp_path, f'grid = {side}\nmap = "plains"\nbiomes.plains.walls = 0', ROVERS))
    looks_of(controls, "regions").map_open = True
    card, *widgets = systems(controls)
    assert [widget.text for widget in widgets if isinstance(widget, Text)][-4:-2] == ["plains", f"{5 * side**2:,}"]
    assert card.top + card.height < 720 - 40


def test_a_frame_has_the_regions_in_view_each_in_its_place(tmp_path, controls_for):
    world = open_world(tmp_path, 'map = "plains desert forest"')
    id = world.parts[1].factory.create(0, (-4.5, 0), []).id
    around = dict(controls_for(world).painter.frame().neighbours)
    assert (around[10, 0].fighters.id.tolist(), around[-10, 0].layers[0].shapes[0].floor.style) == ([id], "trees")
    assert (world.focus, world.frame().neighbours) == (0, ())


def test_a_click_on_the_map_goes_there(tmp_path, controls_for):
    controls = controls_for(world := open_world(tmp_path, 'map = ["plains plains", "desert plains"]'))
    looks_of(controls, "regions").map_open = True
    hands = Hands(controls)
    label = next(text for text in hands.look() if text.text == "desert")
    hands.click(label.x, 720 - label.middle)
    frames(controls, 1)
    assert world.watched == 2


def test_a_closed_window_opens_at_the_same_place(tmp_path, controls_for):
    path = str(scene(tmp_path, rest=ROVERS))
    before = controls_for(carry_on(path, compile=False))
    before.camera.zoom_by(2)
    pan(before, 12, -1)
    frames(before, 10)
    before.battle.close()
    after = controls_for(world := carry_on(path, compile=False))
    assert (world.digest(), world.watched) == (before.battle.world.digest(), 1)
    assert after.camera.extent == pytest.approx(before.camera.extent)


def test_a_real_window_pans_over_a_seam_shows_the_map_and_saves_when_terminated(desktop, tmp_path):
    path = str(scene(tmp_path, 'map = "plains desert"', ROVERS))
    desktop.env["RULEBOTS_SAVES"] = str(tmp_path)
    desktop.start("-m", "rulebots", "play", path, "--no-compile")
    desktop.do("mousedown 1 mousemove 500 360 mousemove 160 360 mouseup 1 key m")
    desktop.until(lambda screen: (screen[50, 600:680] == CARD).all(), "the map")
    desktop.program.terminate()
    assert "Saved as" in desktop.program.communicate(timeout=20)[1]
    assert carry_on(path, compile=False).watched == 1


def test_a_real_window_saves_when_a_rule_hangs_and_its_terminal_closes(desktop, tmp_path):
    hang = "os.kill(os.getpid(), signal.SIGHUP)\n    while True: pass"
    rule = "Rule.of(lambda me: me.tick == 30, hang)"
    (tmp_path / "hang.py").write_text(
        f"import os, signal\nfrom rulebots import Rule\ndef hang(me):\n    {hang}\nHang = {rule}"
    )
    path = str(scene(tmp_path, 'map = "plains desert"', ROVERS.replace('["Die"', '["hang.py:Hang", "Die"')))
    desktop.env["RULEBOTS_SAVES"] = str(tmp_path)
    desktop.start("-m", "rulebots", "play", path, "--no-compile")
    assert "Saved as" in desktop.program.communicate(timeout=60)[1]
    assert carry_on(path, compile=False).tick == 30

"""A recording, used as a person would."""

import html

import pytest

from rulebots import InputError, Recording, Rule, World, load_scene
from rulebots.cli import main
from rulebots.web import recording as recording_module
from tests.tools import always

MARKUP = '</script><img src=x onerror="window.ran=1">'


@pytest.fixture(scope="module")
def duel():
    world = load_scene("duel", compile=False)
    with Recording(world) as recording:
        world.run(600)
    return recording


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_keys_the_timeline_and_a_click_lead_to_a_link_that_holds_the_moment(opened, duel):
    page = opened(duel.html())
    for key in ("ArrowRight", "Shift+ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.evaluate("rulebots.tick") == 60
    page.keyboard.press("Space")
    page.wait_for_function("() => rulebots.tick > 62")
    page.mouse.click(*middle_of(page, ".timeline"))
    tick = page.evaluate("rulebots.tick")
    assert tick == pytest.approx(page.evaluate("rulebots.last") / 2, abs=3)
    x, y = middle_of(page, ".arena")
    page.mouse.click(x + 10, y)
    page.wait_for_url(f"**#tick={tick}&fighter=1")

    linked = opened(duel.html(), "#tick=5&fighter=1")
    panel = linked.locator(".panel")
    panel.get_by_text("close_to_enemy = False").first.wait_for()
    assert "FindEnemy declined" in " ".join(panel.inner_text().split())
    linked.keyboard.press("l")
    assert linked.evaluate("rulebots.fighters().map(it => it.rule)") == ["AttackEnemy"] * 2


def test_a_phone_fits_it_and_a_tap_picks_a_fighter(opened, duel):
    page = opened(duel.html(), "#tick=200", viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.get_by_text("Pick a fighter").wait_for()
    x, y = middle_of(page, ".arena")
    page.touchscreen.tap(x - 12, y)
    page.get_by_role("heading", name="fighter 0").wait_for()
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]


def test_names_stay_text(opened):
    world = World(compile=False)
    world.title, world.team_names = MARKUP, (MARKUP, "b")
    world.factory.create(0, rules=[always(lambda me: me.draw.text(me, MARKUP), name=MARKUP)], kind=MARKUP)
    recording = Recording(world)
    world.step(2)
    page = opened(recording.html(), "#tick=2&fighter=0")
    page.get_by_role("heading", name=f"{MARKUP} 0").wait_for()
    assert (page.title(), page.locator("img").count(), page.evaluate("window.ran")) == (MARKUP, 0, None)


@pytest.mark.parametrize("share", [0.01, 0.2, 0.999])
def test_a_file_that_is_cut_off_says_so(opened, duel, share):
    whole = duel.html()
    assert "cut off" in opened(whole[: int(share * len(whole))]).get_by_role("alert").first.inner_text()


def test_a_notebook_gets_a_player_that_cannot_reach_its_page(opened, duel):
    page = opened(f"<body>{duel._repr_html_()}</body>")
    frame = page.frame_locator("iframe")
    frame.locator(".buttons [data-do=on]").click()
    frame.get_by_text("tick 1", exact=True).wait_for()
    assert page.evaluate("document.querySelector('iframe').contentDocument") is None


def test_in_a_large_battle_only_the_chosen_keep_their_values(opened, monkeypatch):
    monkeypatch.setattr(recording_module, "SMALL", 1)
    world = load_scene("duel", compile=False)
    recording = Recording(world, explain=[1])
    world.step(5)
    page = opened(recording.html(), "#tick=3&fighter=1")
    page.get_by_text("has_enemy = True").first.wait_for()
    page.evaluate("rulebots.select(0)")
    page.get_by_text("--explain 0").wait_for()
    assert "has_enemy" not in page.locator(".panel").inner_text()


def test_a_run_that_is_too_large_is_refused_before_it_starts(tmp_path, capsys):
    with pytest.raises(SystemExit) as exit:
        main(["run", "horde", "--no-compile", "--record", str(tmp_path / "horde.html")])
    assert (exit.value.code, list(tmp_path.iterdir())) == (2, [])
    assert "Give --ticks 1000 or fewer" in " ".join(capsys.readouterr().err.split())


def test_a_recording_that_fills_up_ends_and_the_battle_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(recording_module, "MAX_FIGHTER_TICKS", 10)
    world = load_scene("duel", compile=False)
    Recording(world)
    world.step(20)
    assert (world.tick, caplog.messages) == (20, ["The recording is full, so it ends at tick 6"])


def test_a_rules_error_leaves_a_recording_that_can_be_saved(tmp_path):
    world = World(compile=False)
    world.title = "a < b"
    world.factory.create(0, rules=[Rule.of(lambda me: 1 / (3 - me.tick), lambda me: None)])
    with Recording(world) as recording, pytest.raises(ZeroDivisionError):
        world.step(5)
    recording.save(tmp_path / "failed.html")
    assert f"<title>{html.escape('a < b')}</title>" in (tmp_path / "failed.html").read_text("utf-8")
    with pytest.raises(InputError, match=r"\.html"):
        recording.save(tmp_path / "failed.txt")

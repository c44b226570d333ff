"""Makes gallery.md and the docs' pictures, from the real window and a real browser.

python -m docs.pictures                 # all of them; with no display, put `xvfb-run -a` in front
python -m docs.pictures siege turns     # only these scenes or pictures
"""

import os
import re
import shutil
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image

from rulebots import Recording, load_scene
from rulebots.files.scene_file import skim_scene
from rulebots.files.shipped import shipped_scenes
from rulebots.view import open_window
from rulebots.view.panels import layout

DOCS = Path(__file__).parent
THUMBNAIL = 320  # pixels a side

# For each scene, a telling moment: the tick, then the zoom and the point to look at if not the whole arena.
GALLERY = {
    "Battles": {
        "skirmish": (260, 1.4, 0, 0),
        "duel": (125, 2, 0, 0),
        "empty": (0,),
        "cowards": (480, 1.4, 0, 0),
        "heroes": (200, 1.5, 0, 0),
        "lich": (1100, 1.8, 1, 0),
        "crowd": (330,),
        "horde": (120, 7, 0, 0),
    },
    "[Tactics](tactics.md)": {
        "armies": (400, 1.3, 0, 0),
        "kiting": (330, 2.4, 9, 0),
        "ambush": (520, 1.6, 0, 0),
        "ruins": (600,),
        "maze": (480,),
        "siege": (1400, 1.9, 9, 0),
        "ford": (330, 2.2, 0, 0),
        "king-of-the-hill": (600, 1.6, 0, 0),
    },
    "[Turns](turns.md) and [crafting](crafting.md)": {
        "tactics": (0,),
        "chain-reaction": (0,),
        "stone-age": (480, 1.7, -9, 0),
    },
    "[Towns](../how-to/build-a-town.md)": {
        "village": (1800, 2.2, 0, 0),
        "city": (10800,),
        "raid": (3600, 1.7, -3, -2),
        "kingdom": (3600, 1.3, -4, 0),
    },
    "[Open worlds](regions.md)": {
        "wasteland": (600, 0.9, 18, -18),
        "continent": (240, 4, 0, 0),
    },
}


def played(scene, ticks):
    """A window on the scene, so many ticks in."""
    world = load_scene(scene)
    world.prepare()
    window = open_window(world)
    for _ in range(ticks):
        window.controls.battle.play_tick()
    return window


def photograph(window, frames=0):
    """After playing on for some frames, in real time."""
    from arcade import get_image  # only once a window is known to open

    window.switch_to()
    last = time.perf_counter()
    for _ in range(frames):
        seconds, last = time.perf_counter() - last, time.perf_counter()
        window.on_update(seconds)
        window.on_draw()
        window.flip()
    window.stage.draw(window.controls, refresh=True)
    return get_image().convert("RGB")


def look(window, zoom=1, x=0, y=0):
    camera = window.controls.camera
    camera.fit()
    camera.zoom_by(zoom)
    camera.x, camera.y = x, y


def thumbnail(scene, tick, *view):
    with closing(played(scene, tick)) as window:
        window.stage.panels.clear()
        look(window, *view)
        picture = photograph(window)
    left = (picture.width - picture.height) // 2
    square = picture.resize((THUMBNAIL, THUMBNAIL), box=(left, 0, left + picture.height, picture.height))
    square.save(DOCS / "images" / "gallery" / f"{scene}.jpg", quality=82, subsampling=0, optimize=True)


def page():
    lines = [
        "# Gallery",
        "",
        "`rulebots NAME` plays a shipped scene, and `F2` in [the window](window.md) lists them. Each name leads to its",
        "[scene file](scenes.md). `python -m docs.pictures` makes this page.",
    ]
    for heading, moments in GALLERY.items():
        lines += ["", f"## {heading}", "", "| | Scene |", "|---|---|"]
        for name in moments:
            scene = skim_scene(path := shipped_scenes()[name])
            picture = f"![{scene.title}](../images/gallery/{name}.jpg)"
            lines.append(
                f"| {picture} | [`{name}`](../../scenes/{path.parent.name}/{path.name})<br>{scene.description} |"
            )
    return "\n".join([*lines, ""])


def lining_up_a_barrel():
    window = played("tactics", 0)
    controls = window.controls
    turns = controls.battle.world.systems["turns"]
    while not turns.awaited or turns.awaited.kind != "knight":
        if turns.awaited:
            press(window, "ENTER")
        photograph(window, frames=5)
    knight = turns.awaited
    for _ in range(1 + [ability.name for ability in turns.abilities_of(knight)].index("push")):
        press(window, "Q")
    controls.pointer = controls.camera.to_pixels(knight.x + 1, knight.y)
    return window


def playing_a_ranger():
    window = played("wasteland", 1500)
    press(window, "T")
    window.controls.pointer = 760, 420
    return window


def questioning_the_lich():
    window = played("lich", GALLERY["Battles"]["lich"][0])
    window.controls.battle.bench.selected = next(me.id for me in window.controls.world.characters if me.kind == "lich")
    look(window, 1.1)
    return window


def inspecting_a_bowman():
    window = played("siege", 1400)
    look(window, 1.7, 10, 0)
    fighters = window.controls.world.characters
    return inspecting(window, min((me for me in fighters if me.kind == "bowman" and me.is_alive), key=lambda me: me.x))


def watching_a_goblin_think():
    window = played("ford", 275)
    look(window, 2.1, 1, 0)
    goblins = [me for me in window.controls.world.characters if me.kind == "goblin" and me.is_alive]
    return inspecting(window, min(goblins, key=lambda me: abs(me.distance_to(me.enemy) - 3)))


def editing_the_ford():
    window = played("ford", 0)
    for name in ("F3", "F4"):
        press(window, name)
    window.controls.editor.minds.select(2)
    return window


def inspecting_a_maker():
    window = played("stone-age", 420)
    return inspecting(window, window.controls.world.characters[3])


def asking_why_it_flees():
    page = (DOCS / "tutorial" / "fix-a-rule.md").read_text(encoding="utf-8")
    folder = Path(os.environ["RULEBOTS_SAVES"])  # which is temporary
    for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", page, re.DOTALL):
        (folder / name).write_text(text, encoding="utf-8")
    window = played(folder / "rout.toml", 840)
    window.controls.battle.seek(40)
    return inspecting(window, window.controls.world.characters[0])


def reading_a_houses_card():
    window = played("city", 6900)
    window.controls.click(*window.controls.camera.to_pixels(11, 6))
    window.controls.battle.paused = True
    return window


def inspecting(window, fighter):
    window.controls.select(fighter.id)
    window.controls.battle.paused = True
    return window


def press(window, name):
    from arcade import key

    window.on_key_press(getattr(key, name), 0)
    window.on_key_release(getattr(key, name), 0)


WINDOWS = {
    "window": inspecting_a_bowman,
    "inspector": asking_why_it_flees,
    "editor": editing_the_ford,
    "crafting": inspecting_a_maker,
    "building": reading_a_houses_card,
    "turns": lining_up_a_barrel,
    "own-art": watching_a_goblin_think,
    "hero": playing_a_ranger,
    "lich-inspected": questioning_the_lich,
}


def armies_meeting():
    """The README's."""
    with closing(played("armies", 90)) as window:
        window.stage.panels.clear()
        look(window, 1.45)
        frames = []
        for _ in range(110):
            frames.append(photograph(window).crop((160, 50, 1120, 670)).resize((768, 496)))
            for _ in range(6):
                window.controls.battle.play_tick()
    palette = frames[60].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(DOCS / "images" / "battle.gif", save_all=True, append_images=rest, duration=80, loop=0, optimize=True)


@contextmanager
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def asking_a_page_why():
    world, path = load_scene("armies"), Path(os.environ["RULEBOTS_SAVES"], "armies.html")
    with Recording(world, explain=[8]) as recording:
        world.run(3600)
    recording.save(path)
    with browser() as chromium:
        (tab := chromium.new_page()).goto(f"{path.as_uri()}#tick=449&fighter=8")
        tab.wait_for_timeout(2000)
        tab.screenshot(path=DOCS / "images" / "page.png")


def meeting_in_the_wasteland():
    from tests.server.realm import serving

    scene = shipped_scenes()["wasteland"].read_text(encoding="utf-8")
    with serving(Path(os.environ["RULEBOTS_SAVES"]), 3, scene=scene) as realm, browser() as chromium:
        for name, size in (("Grey Fox", (200, 300)), ("Magpie", (1280, 720))):
            (tab := chromium.new_page(viewport={"width": size[0], "height": size[1]})).goto(realm.url(4))
            tab.fill("#name", name)
            tab.keyboard.press("Enter")
        tab.mouse.move(900, 250)
        tab.wait_for_timeout(3000)
        tab.screenshot(path=DOCS / "images" / "served.png")


OTHERS = {"battle": armies_meeting, "page": asking_a_page_why, "served": meeting_in_the_wasteland}


def main(names):
    moments = {scene: moment for group in GALLERY.values() for scene, moment in group.items()}
    if unknown := set(names) - {*moments, *WINDOWS, *OTHERS}:
        sys.exit(f"No picture of {', '.join(sorted(unknown))}. There are: {', '.join([*moments, *WINDOWS, *OTHERS])}")
    (DOCS / "reference" / "gallery.md").write_text(page(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as saves:
        os.environ["RULEBOTS_SAVES"] = saves  # or an open world would save over the one that is being played
        for name in names or [*moments, *WINDOWS, *OTHERS]:
            if name in moments:
                thumbnail(name, *moments[name])
            elif name in OTHERS:
                OTHERS[name]()
            else:
                with closing(WINDOWS[name]()) as window:
                    layout.clock = lambda controls: ()  # its times would be this machine's
                    picture = photograph(window, frames=30)
                    while window.controls.battle.compiling:  # or the picture would say so
                        picture = photograph(window, frames=30)
                    picture.save(DOCS / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])

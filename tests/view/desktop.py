"""The real program in a real window, with real keys."""

import json
import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

# The command line, which also writes down the words that it shows and where the fighters stand.
_NARRATED = """
import json, pathlib
from rulebots import cli, view
from rulebots.view.widgets import Text

def open_window(world, plain=view.open_window):
    window = plain(world)
    from rulebots.view.stage import Stage
    draw = Stage.draw

    def narrate(stage, controls, refresh):
        draw(stage, controls, refresh)
        if not refresh:
            return
        world, camera = controls.world, controls.camera
        words = [[widget.text, widget.x, widget.middle] for widget in controls.shown if isinstance(widget, Text)]
        pixels = [[round(640 + me.x * camera.scale), round(360 - me.y * camera.scale)] for me in world.characters]
        draft = pathlib.Path("draft.json")
        draft.write_text(json.dumps({"words": words, "fighters": pixels}))
        draft.replace("shown.json")

    Stage.draw = narrate
    return window

view.open_window = open_window
cli.main()
"""


def blue(pixels):
    return (pixels[..., 2] > 200) & (pixels[..., 0] < 110)


class Desktop:
    def __init__(self, display, folder):
        self.display, self.folder, self.program = display, folder, None
        self.env = {name: value for name, value in os.environ.items() if name != "ARCADE_HEADLESS"}
        self.env |= {"DISPLAY": display, "RULEBOTS_SAVES": str(folder / "saves")}

    def start(self, *arguments):
        command = [sys.executable, *arguments]
        self.program = subprocess.Popen(command, env=self.env, cwd=self.folder, stderr=subprocess.PIPE, text=True)
        self.until(lambda screen: blue(screen[60:95, 30:56]).any(), "the scoreboard")
        self.window = self.do("search --onlyvisible --name ^rulebots").strip()
        self.do(f"windowfocus {self.window} mousemove 640 360")

    def start_narrated(self, *arguments):
        self.start("-c", _NARRATED, *arguments)

    def do(self, command):
        return subprocess.check_output(["xdotool", *command.split()], env=self.env, text=True, timeout=20)

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display), dtype=np.int16)

    def shown(self):
        return json.loads((self.folder / "shown.json").read_text())

    def until(self, condition, what, look=None):
        deadline = time.monotonic() + 40
        while not condition(seen := (look or self.screen)()):
            assert self.program.poll() is None, self.program.stderr.read()
            assert time.monotonic() < deadline, f"never saw {what}"
            time.sleep(0.05)
        return seen

    def until_it_says(self, *phrases):
        """Each phrase is whole labels in the order drawn, with | between them."""

        def says(shown):
            text = f"|{'|'.join(word for word, *_ in shown['words'])}|"
            return all(f"|{phrase}|" in text for phrase in phrases)

        return self.until(says, phrases, self.shown)

    def where(self, label):
        """Of the frontmost with this text."""
        return next((x + 3, y) for word, x, y in reversed(self.until_it_says(label)["words"]) if word == label)

    def click(self, label):
        self.do("mousemove {} {} click 1".format(*self.where(label)))

    def drag(self, start, *through):
        """With a rest at each pixel, since a drag is followed once a frame."""
        moves = " ".join(f"mousemove {x} {y} sleep 0.08" for x, y in through)
        self.do(f"mousemove {start[0]} {start[1]} mousedown 1 {moves} mouseup 1")

    def quit(self):
        self.do("key Escape")
        errors = self.program.communicate(timeout=20)[1]
        assert self.program.returncode == 0, errors
        return errors

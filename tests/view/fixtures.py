import os
import shutil
import subprocess

import pytest

from tests.view.desktop import Desktop


@pytest.fixture(scope="session")
def display():
    """The name of a private X display."""
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"needs {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture
def desktop(display, tmp_path):
    desktop = Desktop(display, tmp_path)
    yield desktop
    if desktop.program:
        desktop.program.kill()
        desktop.program.communicate()


@pytest.fixture
def controls_for():
    """Input and panels for a world, without a window."""
    from rulebots.frame.camera import Camera
    from rulebots.view.controls import Controls
    from rulebots.view.menu import Menu
    from rulebots.view.panels.layout import MARGINS
    from rulebots.workbench.battle import Battle

    opened = []

    def make(world):
        opened.append(Controls(Battle(world), Camera(world.arena, 1280, 720, MARGINS), Menu(world.scene)))
        return opened[-1]

    yield make
    for controls in opened:
        controls.editor.close()

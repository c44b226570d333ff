"""A rule's source: opening it in the user's editor, and starting a new one."""

import inspect
import keyword
import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from rulebots.core.errors import InputError
from rulebots.files.problems import shown

_TEMPLATE = '''from rulebots import Character, Rule


class {name}(Rule[Character]):
    """Back away from an enemy while badly hurt."""

    def __init__(self, below: float = 2.0) -> None:
        self.below = below  # each setting gets a slider in the window

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.health < self.below

    def execute(self, me: Character) -> None:
        me.move_away_from(me.enemy)
'''
_AT_LINE = {
    "code codium cursor": ("--goto", "{file}:{line}"),
    "subl zed hx": ("{file}:{line}",),
    "pycharm charm idea kate": ("--line", "{line}", "{file}"),
    "vi vim nvim gvim mvim nano micro emacs emacsclient gedit": ("+{line}", "{file}"),
}
_OWN_EDITOR = {"darwin": ["open", "-t"], "win32": ["notepad"]}


def place_of(rule: object) -> tuple[Path, int]:
    """The file and the line of a class, or of what an object runs."""
    source = rule if isinstance(rule, type) else getattr(rule, "do", type(rule))
    with suppress(TypeError, OSError):
        return Path(inspect.getfile(source)), inspect.getsourcelines(source)[1]
    raise InputError("this rule has no source file")


def open_in_editor(file: Path, line: int) -> None:
    """In the one that VISUAL or EDITOR names, or else in the system's own."""
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    try:
        command = [word.strip('"') for word in shlex.split(named, posix=os.name != "nt")]
        command = command or _OWN_EDITOR.get(sys.platform, ["xdg-open"])
        program = Path(command[0]).stem.lower()
        words = next((words for names, words in _AT_LINE.items() if program in names.split()), ("{file}",))
        process = subprocess.Popen([*command, *(word.format(file=file.absolute(), line=line) for word in words)])
    except (OSError, ValueError):
        raise InputError(f"no editor opens. Set EDITOR to yours. The rule is in {file}, line {line}") from None
    threading.Thread(target=process.wait, daemon=True).start()


def write_rule(folder: Path, typed: str) -> str:
    """Into a new file. Returns what a scene calls it."""
    name = "".join(word[0].upper() + word[1:] for word in re.split(r"[\s_-]+", typed) if word)
    if not name.isidentifier() or keyword.iskeyword(name) or name in ("Rule", "Character"):
        raise InputError(f'{shown(typed)} cannot name a class. Try such as "BackOff"')
    stem = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    path = folder / f"{stem}{'_rule' * (stem in sys.stdlib_module_names or stem == 'rulebots')}.py"
    try:
        with path.open("xb") as file:
            file.write(_TEMPLATE.format(name=name).encode())
    except FileExistsError:
        raise InputError(f"{path.name} is there already, and is left alone. Choose another name") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
    return f"{path.name}:{name}"

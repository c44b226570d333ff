"""What a window drives: the battle on show, which is either being played or is the set-up of an edited scene."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from operator import call

from rulebots.core.errors import InputError
from rulebots.editor.build import Build
from rulebots.editor.data import Data
from rulebots.editor.draft import Draft
from rulebots.editor.knobs import Knob
from rulebots.editor.minds import Minds
from rulebots.editor.palette import kind_choices, rule_choices
from rulebots.editor.prompt import Choice, Prompt
from rulebots.editor.saving.pairing import same
from rulebots.editor.saving.rescue import Rescue
from rulebots.editor.saving.target import Refused, typed_path
from rulebots.editor.tools import Tools
from rulebots.editor.trial import Trial
from rulebots.files.modules import RuleModules
from rulebots.workbench.battle import Battle

_LOOK_EVERY = 0.5  # seconds between looks at the disk
_TELL_EVERY = 0.15  # seconds between the edits that a running battle gets from a slider


class Editor:
    """Do everything inside `trying`. Call `advance` once a frame and `close` at the end.

    Until the first edit it reads no file and builds no world.
    """

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.is_set_up = self.minds_open = False
        self.prompt: Prompt | None = None
        self.trial: Trial | None = None
        self._compiles, self._threads = battle.world.compiles, battle.world.threads
        self._listeners = battle.world.table.listeners
        self._shown: Build | None = None  # what the battle has been told of
        self._looked_at = self._told_at = 0.0
        if battle.live and battle.world.scene and (rescue := Rescue.left_behind(battle.world.scene)):
            self._offer(rescue)

    @cached_property
    def draft(self) -> Draft:
        if not self.battle.world.scene:
            raise InputError("this world has no scene file to edit. F2 has an empty one to start from")
        draft = Draft(self.battle.world.scene)
        self._shown = draft.build
        return draft

    @cached_property
    def tools(self) -> Tools:
        return Tools(self.draft)

    @cached_property
    def minds(self) -> Minds:
        return Minds(self.draft)

    @property
    def has_begun(self) -> bool:
        return self._shown is not None

    @property
    def is_edited(self) -> bool:
        return self.has_begun and self.draft.is_edited

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal becomes a notice, and the battle follows whatever was done."""
        try:
            try:
                yield
            finally:
                self._follow()
        except InputError as refusal:
            self.battle.tell(_sentence(refusal))

    def advance(self) -> None:
        with self.trying():
            if world := self.battle.successor:
                old, self.battle.successor = self.battle, None
                is_saved = old.save_progress()  # first, so that the new battle sets that save aside
                self._take(Battle(world), is_saved).paused = old.paused and not old.error
                self.battle.tell(self.battle.notice or "Started a new battle from the edited scene")
            if self.has_begun and not self.draft.is_held:
                self.draft.keep_rescue()
                if time.monotonic() > self._looked_at + _LOOK_EVERY and self._shown is self.draft.build:
                    self._looked_at = time.monotonic()
                    self.draft.take_changed_files()
                    self._shown = self._shown if self.is_set_up else self.draft.build  # a battle watches for itself

    def close(self, *, is_saved: bool = False) -> None:
        if self.trial:
            self.trial.close()
        if self.has_begun:
            try:
                if kept := self.draft.keep_rescue():
                    print(f"Your unsaved edits are kept in {kept}, and will be offered next time.", file=sys.stderr)
            except InputError as refusal:
                print(_sentence(refusal), file=sys.stderr)
            self.draft.close()
        self.battle.close(is_saved=is_saved)

    # The set-up and the battle

    def set_up(self) -> None:
        self._shown = build = self.draft.build
        self._take(Battle(build.world, watches=False)).paused = self.is_set_up = True

    def play(self) -> None:
        """With the rule files run afresh, it is the battle that the saved file would give."""
        build = Build(self.draft.data, self.draft.path, RuleModules(), self._compiles)
        build.world.threads, build.world.unsaved = self._threads, build.scene if self.is_edited else None
        build.world.table.listeners.update(self._listeners)
        self._take(Battle(build.world)).tell(None)
        self.is_set_up, self._shown = False, self.draft.build
        self.tools.route = None

    def toggle_set_up(self) -> None:
        (self.play if self.is_set_up else self.set_up)()

    def _take(self, battle: Battle, is_saved: bool = False) -> Battle:
        old, self.battle = self.battle, battle
        battle.speed = old.speed
        battle.take_notice_of(old)
        old.close(is_saved=is_saved)
        return battle

    def _follow(self) -> None:
        if not self._shown or self._shown is self.draft.build:
            return
        if self.is_set_up or not same(_field_of(self._shown.data), _field_of(self.draft.data)):
            self.set_up()
        elif not self.draft.is_held or time.monotonic() > self._told_at + _TELL_EVERY:
            self._shown = build = self.draft.build
            build.world.unsaved = build.scene if self.is_edited else None
            with self.battle.editing() as bench:
                bench.revise(build.world)
            self._told_at = time.monotonic()

    def hold(self) -> None:
        """Until `release`, all that a slider does is one step of undo."""
        if self.has_begun:
            self.draft.hold()

    def release(self) -> None:
        if self.has_begun:
            self.draft.release()

    def undo(self) -> None:
        self.battle.tell(f"Undid {self.draft.undo()}")

    def redo(self) -> None:
        self.battle.tell(f"Redid {self.draft.redo()}")

    def dismiss(self) -> bool:
        """Returns whether there was something to put down or close."""
        if self.is_set_up and self.tools.put_down():
            return True
        was_open, self.minds_open = self.minds_open, False
        return was_open

    # Questions

    def turn(self, knob: Knob) -> None:
        """What a click on its value does."""
        if isinstance(knob.value, bool):
            knob.set(not knob.value)
        else:
            self.prompt = knob.prompt()

    def answer(self, row: int | None = None) -> None:
        """With the choice in a row, or else with what is pointed at or typed."""
        if not (prompt := self.prompt):
            return
        matches, self.prompt = prompt.matches, None
        try:
            if not (matches or prompt.takes_text):
                raise InputError("nothing matches that")
            prompt.accept(
                matches[min(prompt.row if row is None else row, len(matches) - 1)].value if matches else prompt.typed
            )
        except InputError as refusal:
            self.prompt, prompt.error, prompt.is_offered = prompt, _sentence(refusal), not prompt.choices

    def cancel(self) -> None:
        self.prompt = None

    # Minds

    def open_minds(self, kind: str | None = None) -> None:
        if kind and kind != self.minds.kind:
            self.minds.show(kind)
        self.minds_open = bool(self.minds)

    def choose_kind(self) -> None:
        def take(kind: str | None) -> None:
            if kind:
                self.open_minds(kind)
            else:
                self.prompt = Prompt("New kind", copy, f"Its name. It starts as the {self.minds.kind} is.")

        def copy(name: str) -> None:
            self.minds.copy(name)
            self.tools.kind, self.minds_open = self.minds.kind, True

        new = Choice("New kind…", None, f"A copy of the {self.minds.kind}, under a name of its own.")
        self.prompt = Prompt("Kinds", take, "", [*kind_choices(self.draft.build), new], takes_text=False)

    def choose_rule(self) -> None:
        self.open_minds()
        title = f"Add a rule to the {self.minds.kind}"
        self.prompt = Prompt(title, self.minds.add, "", rule_choices(self.draft.build), takes_text=False)

    def new_rule(self) -> None:
        def write(name: str) -> None:
            self.minds.write_rule(name)
            with self.trying():
                self.open_source()

        self.open_minds()
        if self.draft.target.is_shipped:
            self.save_as("A rule of your own needs a scene of your own to lie beside.", self.new_rule)
        else:
            self.prompt = Prompt("New rule", write, "Its name, such as BackOff. It gets a file beside the scene.")

    def open_source(self) -> None:
        self.battle.tell(f"Opened {self.minds.open_source()}")

    def compare(self, team: int) -> None:
        """Start the trial, or stop it."""
        self.open_minds()
        running, self.trial = self.trial if self.trial and self.trial.is_running else None, None
        if running:
            running.close()
        else:
            self.trial = Trial(self.draft, self.minds.kind, team)

    # Saving

    def save(self, then: Callable[[], object] | None = None) -> None:
        try:
            self.draft.save()
        except Refused as refusal:
            self.save_as(str(refusal), then)
        else:
            self._saved(then)

    def save_as(self, why: str = "", then: Callable[[], object] | None = None) -> None:
        def save(name: str) -> None:
            self.draft.save_as(typed_path(name))
            self._saved(then)

        text = f"{why} Name a new file.".lstrip()
        self.prompt = Prompt("Save as", save, text, typed=str(self.draft.target.other_name))

    def _saved(self, then: Callable[[], object] | None) -> None:
        self.battle.bench.follow(self.draft.path)
        self._shown = self.draft.build  # only the names of its files can differ
        self.battle.tell(f"Saved {self.draft.path.name}")
        if then:
            then()

    def leave(self, then: Callable[[], object]) -> None:
        """Do something that ends the editing, once the user has said what becomes of unsaved edits."""

        def discard() -> None:
            self.draft.edit("discarding", self.draft.target.data)
            self.draft.drop_rescue()
            then()

        if not self.is_edited:
            then()
            return
        choices = [
            Choice("Save", lambda: self.save(then), "Write them to a scene file, and go on."),
            Choice("Discard", discard, "Leave the file as it is, and go on."),
            Choice("Keep editing", self.cancel),
        ]
        self.prompt = Prompt("Save your edits?", call, f"{self.draft.path.name} has unsaved edits.", choices, None)

    def _offer(self, rescue: Rescue) -> None:
        def restore() -> None:
            self.draft.restore(rescue)
            self.set_up()

        choices = [
            Choice("Restore", restore, "Go on with them. The file changes only when you save."),
            Choice("Discard", rescue.drop, "Delete them."),
            Choice("Not now", rescue.leave, "Ask again next time."),
        ]
        when = datetime.fromtimestamp(rescue.path.stat().st_mtime)
        text = f"This scene was being edited when its window last ended, on {when:%d %B at %H:%M}."
        self.prompt = Prompt("Unsaved edits were kept", call, text, choices, None)


def _field_of(data: Data) -> Data:
    """All that a running battle cannot take."""
    return {key: value for key, value in data.items() if key != "kinds"}


def _sentence(refusal: InputError) -> str:
    text = str(refusal)
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else f"Not done: {text}"

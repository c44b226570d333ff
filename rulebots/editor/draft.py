"""A scene while it is edited: its steps to undo and redo, its file, and the copy against crashes."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulebots.core.errors import InputError
from rulebots.editor.build import Build
from rulebots.editor.data import Data
from rulebots.editor.saving.pairing import same
from rulebots.editor.saving.rescue import Rescue
from rulebots.editor.saving.rewriting import rewritten
from rulebots.editor.saving.target import Refused, Target
from rulebots.files.modules import RuleModules


class Step(NamedTuple):
    deed: str
    """What led to it, as in "Undid painting"."""
    data: Data


class Draft:
    """Every state of it loads. An edit that would not raises `InputError`, and changes nothing."""

    def __init__(self, path: Path) -> None:
        self.target, self._modules = Target.read(path), RuleModules()
        self.build = Build(self.target.data, path, self._modules)
        self._steps, self._at = [Step("", self.target.data)], 0
        self._held_at: int | None = None
        self._rescue: Rescue | None = None
        self._rescued = self.data
        self._is_behind_disk = False
        self._stamps = self._stamps_now()

    @property
    def data(self) -> Data:
        return self.build.data

    @property
    def path(self) -> Path:
        return self.target.path

    @property
    def is_edited(self) -> bool:
        return not same(self.data, self.target.data)

    @property
    def content(self) -> bytes:
        """What saving would write."""
        return rewritten(self.target.content, self.data)

    # Editing

    def edit(self, deed: str, data: Data) -> None:
        if same(data, self.data):
            return
        self._become(data)
        last = self._at if self._held_at is None else self._held_at
        self._steps[last + 1 :] = [] if same(data, self._steps[last].data) else [Step(deed, data)]
        self._at = len(self._steps) - 1

    @property
    def is_held(self) -> bool:
        return self._held_at is not None

    def hold(self) -> None:
        """Until `release`, all edits are one step, as those of a drag are."""
        self._held_at = self._at

    def release(self) -> None:
        self._held_at = None

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._steps) - 1

    def undo(self) -> str:
        """Returns what was undone."""
        return self._steps[self._go(-1) + 1].deed

    def redo(self) -> str:
        return self._steps[self._go(1)].deed

    def _go(self, steps: int) -> int:
        if not 0 <= self._at + steps < len(self._steps):
            raise InputError(f"there is nothing to {'undo' if steps < 0 else 'redo'}")
        self._become(self._steps[self._at + steps].data)
        self._at, self._held_at = self._at + steps, None
        return self._at

    def _become(self, data: Data) -> None:
        try:
            self.build = Build(data, self.path, self._modules)
        except InputError as error:
            raise InputError(str(error).removeprefix(f"{self.path}: ")) from None

    # The disk

    def save(self) -> None:
        if self._is_behind_disk:
            raise Refused(f"{self.path.name} has changed on disk since these edits, so it stays as it is.")
        self._saved_to(self.target.save(self.data))

    def save_as(self, path: Path) -> None:
        steps = [Step(deed, self.target.carried(data, path)) for deed, data in self._steps]
        build = Build(steps[self._at].data, path, self._modules)
        self._saved_to(self.target.save_as(path, build.data))
        self._steps, self.build = steps, build

    def _saved_to(self, target: Target) -> None:
        self.target, self._is_behind_disk = target, False
        self.drop_rescue()

    def take_changed_files(self) -> None:
        """Take up edited rule files and maps, and an edited scene file unless there are edits here to lose."""
        before, self._stamps = self._stamps, self._stamps_now()
        if all(before.get(path, stamp) == stamp for path, stamp in self._stamps.items()):
            return
        if any(before.get(path, stamp) != stamp for path, stamp in self._stamps.items() if path != self.path):
            self._modules = RuleModules()
            self._become(self.data)
        if not self.is_edited and self.target.is_outdated:
            self.edit("the change on disk", (target := Target.read(self.path)).data)
            self.target = target

    def _stamps_now(self) -> dict[Path, tuple[int, int] | None]:
        stamps: dict[Path, tuple[int, int] | None] = dict.fromkeys([self.path, *self.build.world.rule_files])
        for path in stamps:
            with suppress(OSError):
                stamps[path] = (status := os.stat(path)).st_mtime_ns, status.st_size  # noqa: PTH116
        return stamps

    def keep_rescue(self) -> Path | None:
        """Bring the copy against crashes up to date. Returns where it is, if there is need of one."""
        if self._rescued is not self.data:
            self._rescued = self.data
            if not self.is_edited:
                self.drop_rescue()
                return None
            self._rescue = self._rescue or Rescue.of(self.path, self.target.content)
            try:
                self._rescue.write(self.content)
            except OSError as error:
                raise InputError(f"no copy of your edits can be kept in {self._rescue.path.parent}: {error}") from None
        return self._rescue.path if self._rescue else None

    def restore(self, rescue: Rescue) -> None:
        self.edit("restoring", Target.read(rescue.path).data)
        self.drop_rescue()
        self._rescue, self._is_behind_disk = rescue, not rescue.began_with(self.target.content)
        self._rescued = {}

    def drop_rescue(self) -> None:
        if self._rescue:
            self._rescue.drop()
        self._rescue, self._rescued = None, self.data

    def close(self) -> None:
        if self._rescue:
            self._rescue.leave()

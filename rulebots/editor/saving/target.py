"""The scene file that edits are saved to, and what may be overwritten."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from rulebots.core.atomic import free_name, replacing
from rulebots.core.errors import InputError
from rulebots.editor.data import Data
from rulebots.editor.saving.rewriting import rewritten
from rulebots.files.problems import in_file
from rulebots.files.shipped import shipped_folder
from rulebots.files.text import decoded, parsed_toml, read_bytes
from rulebots.lab.variant import path_from, with_paths


class Refused(InputError):
    """This file is to be left alone. Another name will do."""


@dataclass(frozen=True)
class Target:
    path: Path
    content: bytes
    """As it was read or last written."""

    @classmethod
    def read(cls, path: Path) -> Self:
        with in_file(path):
            return cls(path, read_bytes(path))

    @cached_property
    def data(self) -> Data:
        with in_file(self.path):
            return parsed_toml(decoded(self.content))

    @property
    def is_shipped(self) -> bool:
        return is_shipped(self.path)

    @property
    def is_outdated(self) -> bool:
        with suppress(InputError):
            return read_bytes(self.path) != self.content
        return os.path.lexists(self.path)

    @property
    def other_name(self) -> Path:
        """A free one to offer in its place."""
        path = free_name(Path(f"my-{self.path.name}").absolute() if self.is_shipped else self.path)
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def save(self, data: Data) -> "Target":
        if self.is_shipped:
            raise Refused(f"{self.path.name} comes with rulebots, so it stays as it is.")
        if self.is_outdated:
            raise Refused(f"{self.path.name} has changed on disk since you began, so it stays as it is.")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise Refused(f"{self.path.name} is read-only.")
        return self._write(self.path, data)

    def save_as(self, path: Path, data: Data) -> "Target":
        """`data` is already `carried` there."""
        if is_shipped(path):
            raise InputError("that is among the scenes that come with rulebots. Choose a folder of your own")
        if os.path.lexists(path):
            raise InputError(f"{path.name} is there already, and is left alone. Choose another name")
        return self._write(path, data)

    def carried(self, data: Data, path: Path) -> Data:
        """With the files that it names as a scene at `path` has to name them."""
        source, folder = self.path.parent.resolve(), path.parent.resolve()
        carried: Data = data if source == folder else with_paths(data, source, partial(_named_from, folder))
        return carried

    def _write(self, path: Path, data: Data) -> "Target":
        content, real = rewritten(self.content, data), Path(os.path.realpath(path))  # a link stays a link
        try:
            with replacing(real) as file:
                file.write(content)
                if real.exists():
                    shutil.copymode(real, file.name)
        except OSError as error:
            raise Refused(f"{path} cannot be written: {error.strerror}.") from None
        return Target(path, content)


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(shipped_folder())


def typed_path(name: str) -> Path:
    """Of a scene, which is never given the ending of a map or a rule file."""
    if not (name := name.strip().strip('"')) or name.endswith(("/", os.sep)):
        raise InputError("the file needs a name")
    return Path(os.path.expanduser(name if name.lower().endswith(".toml") else f"{name}.toml")).absolute()  # noqa: PTH111


def _named_from(folder: Path, file: Path) -> str:
    """A shipped rule goes by its module, which stays where it is when rulebots is installed anew."""
    is_module = file.suffix == ".py" and is_shipped(file)
    return f"rulebots.scenes.{file.stem}" if is_module else path_from(folder, file).as_posix()

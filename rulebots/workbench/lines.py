"""Noting the lines that a rule's function runs, and the values that each leaves."""

import linecache
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from rulebots.workbench.explanation import Command, Line, Verdict
from rulebots.workbench.spelling import fields_of, shown

_MOST_TIMES, _MOST_LINES, _MOST_READS = 5, 500, 6


class Listing:
    """The lines of one method of one rule, with those of the helpers that it calls."""

    def __init__(self, verdict: Verdict, hook: str, is_plain: Callable[[object], bool]) -> None:
        self._verdict, self._hook, self._is_plain = verdict, hook, is_plain
        self.states: dict[str, object] = {}
        """What `me.state` has given, which a line may change without putting it in a variable."""
        self._times = Counter[tuple[str, int]]()
        self._latest: dict[tuple[str, int], Line] = {}
        self._read: dict[str, str] = {}
        self._frames: list[FrameType] = []
        self._running: dict[FrameType, Line | None] = {}
        self._values: dict[FrameType, dict[str, str]] = {}

    def __bool__(self) -> bool:
        """Whether one of its functions is running."""
        return bool(self._frames)

    def enter(self, frame: FrameType) -> None:
        self._frames.append(frame)
        is_helper_call = frame not in self._values and len(self._frames) > 1
        self._values.setdefault(frame, {})
        self._running[frame] = self._begin(frame) if is_helper_call else None  # its `def`, to show the arguments

    def advance(self, frame: FrameType) -> None:
        line = self._running.get(frame)
        if not (line and line.number == frame.f_lineno):
            self._end(frame)
            self._running[frame] = self._begin(frame)

    def leave(self, frame: FrameType) -> None:
        self._end(frame)
        self._frames.pop()

    def read(self, path: str, value: object) -> None:
        line = self._running.get(self._frames[-1]) if self._frames else None
        if line and len(line.values) < _MOST_READS and self._read.get(path) != (text := shown(value)):
            line.values[path] = self._read[path] = text

    def give(self, command: Command, caller: FrameType) -> None:
        """A line that gives a command is kept however often it has run."""
        frame = self._frames[-1] if self._frames else caller
        line = self._running.get(frame)
        if not line and len(self._verdict.lines) < _MOST_LINES:
            if earlier := self._latest.get((frame.f_code.co_filename, frame.f_lineno)):
                earlier.more_times = max(earlier.more_times - 1, 0)
            line = self._running[frame] = self._add(frame)
        if line and len(line.commands) < _MOST_LINES:
            line.commands.append(command)

    def _begin(self, frame: FrameType) -> Line | None:
        self._times[place := (frame.f_code.co_filename, frame.f_lineno)] += 1
        if self._times[place] <= _MOST_TIMES and len(self._verdict.lines) < _MOST_LINES:
            return self._add(frame)
        if place in self._latest:
            self._latest[place].more_times += 1
        return None

    def _add(self, frame: FrameType) -> Line:
        file, number = frame.f_code.co_filename, frame.f_lineno
        source = linecache.getline(file, number, frame.f_globals).strip()
        line = self._latest[file, number] = Line(
            self._hook, Path(file).name, number, source, max(len(self._frames) - 1, 0)
        )
        self._verdict.lines.append(line)
        return line

    def _end(self, frame: FrameType) -> None:
        if line := self._running.pop(frame, None):
            before, now = self._values[frame], self._values_in(frame)
            line.values |= {name: text for name, text in now.items() if before.get(name) != text}
            self._values[frame] = now

    def _values_in(self, frame: FrameType) -> dict[str, str]:
        named: dict[str, Any] = {name: it for name, it in frame.f_locals.items() if self._is_plain(it)}
        held = set(map(id, named.values()))
        named |= {
            path: state for path, state in self.states.items() if id(state) not in held and frame is self._frames[0]
        }
        values: dict[str, str] = {}
        for name, value in named.items():
            fields = fields_of(value)
            values |= {f"{name}.{field}": shown(it) for field, it in fields.items()} or {name: shown(value)}
        return values

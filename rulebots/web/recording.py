"""A battle as a page, recorded while somebody else plays it."""

import html
import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Self

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.signals import Postponed
from rulebots.files.outputs import check_output, writing
from rulebots.frame.shapes import Array
from rulebots.web.page import page, reel_element
from rulebots.web.recorder import Recorder
from rulebots.workbench.shadowing import Choices, shadowing
from rulebots.world.kinds import whole
from rulebots.world.world import World

SMALL = 150
"""The most fighters of which all are explained, unless some are chosen."""
MAX_FIGHTER_TICKS = 100_000_000
MAX_BYTES = 400 * 2**20
"""Of what a browser has to hold."""


class Recording:
    """Every tick that the world plays from now on, until `stop`. In a notebook it shows as a player.

    `explain` lists the ids of those whose changes of rule keep the values behind them. Without it, a small battle keeps
    everyone's. Recording never changes the battle.
    """

    def __init__(self, world: World, explain: Iterable[int] | None = None) -> None:
        self._world, self._step = world, world.step
        ids = None if explain is None else [whole("an id to explain", id, 0) for id in explain]
        self._chosen = None if ids is None else np.array(ids, np.int64)
        self._recorder = Recorder(world)
        self._fighter_ticks, self._is_full = 0, False
        self._reel: bytes | None = None
        self._was_wrapped = "step" in vars(world)
        self._is_small = True
        vars(world)["step"] = self._play

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Record no more. What there is can still be saved."""
        self._reel = self.reel()
        if vars(self._world).get("step") == self._play:
            del vars(self._world)["step"]
            if self._was_wrapped:
                vars(self._world)["step"] = self._step

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page as it is so far."""
        check_output(path := Path(path), "a page", ".html")
        with writing(path) as file:
            file.write(self.html().encode())

    def html(self) -> str:
        """The whole page."""
        return page(self._world.title, "replay/main.js", f"<main></main>{reel_element(self.reel())}")

    def reel(self) -> bytes:
        """The page's data."""
        if self._reel is not None:
            return self._reel
        self._catch_up()
        world, chosen = self._world, self._chosen
        return self._recorder.finished(
            {
                "winners": world.winners if world.contested and world.decided else None,
                "explained": chosen.tolist() if chosen is not None else "all" if self._is_small else [],
                "isFull": self._is_full,
            }
        )

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 560px; border: 0; border-radius: 8px"
        source, title = html.escape(self.html()), html.escape(self._world.title)
        return f'<iframe title="{title}" sandbox="allow-scripts" allow="fullscreen" style="{style}" srcdoc="{source}"></iframe>'  # noqa: E501

    def _play(self, ticks: int = 1) -> None:
        world = self._world
        if self._reel is not None or world.table.deciding:
            return self._step(ticks)
        with Postponed() as signals:
            for left in range(whole("ticks", ticks, 0), 0, -1):
                if self._reel is not None:
                    return self._step(left)
                self._play_one()
                signals.deliver()

    def _play_one(self) -> None:
        world = self._world
        self._catch_up()
        explained = self._explained()
        is_asked = explained is None or len(explained)
        with shadowing(world, world.parts, explained) if is_asked else nullcontext(Choices()) as choices:
            self._step(1)
        self._recorder.take(choices, explained)
        if self._fighter_ticks > MAX_FIGHTER_TICKS or self._recorder.reel.size > MAX_BYTES:
            logging.getLogger(__name__).warning("The recording is full, so it ends at tick %d", world.tick)
            self._is_full = True
            self.stop()

    def _explained(self) -> Array | None:
        count = sum(part.table.count for part in self._world.parts)
        self._fighter_ticks += count
        if self._is_small and count > SMALL:
            self._is_small = head_count(self._world) <= SMALL
        return self._chosen if self._chosen is not None or self._is_small else np.zeros(0, np.int64)

    def _catch_up(self) -> None:
        """The world may have been put back, or an error may have come after its tick."""
        if self._world.tick != self._recorder.tick:
            self._recorder.take({}, np.zeros(0, np.int64))


@contextmanager
def writing_page(world: World, path: Path, ticks: int, explain: Iterable[int] | None) -> Iterator[None]:
    """Around a run of so many ticks at most. One that would fill the recording is refused."""
    if (count := head_count(world)) * ticks > MAX_FIGHTER_TICKS:
        raise InputError(
            f"a page holds at most {MAX_FIGHTER_TICKS:,} fighters times ticks, and this run may have {count:,} fighters"
            f" for {ticks:,} ticks. Give --ticks {MAX_FIGHTER_TICKS // count} or fewer, or record a .gif. To record a"
            " later part, first play up to it with --ticks and --save, and then run the save"
        )
    with writing(path) as file, Recording(world, explain) as recording:
        yield
        recording.stop()
        file.write(recording.html().encode())


def head_count(world: World) -> int:
    return sum(int(np.count_nonzero(part.table.array("present"))) for part in world.parts)

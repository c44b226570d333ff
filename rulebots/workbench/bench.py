"""A battle that can be questioned, edited and rewound."""

from typing import Self

from rulebots.core.errors import InputError
from rulebots.engine.handle import Handle
from rulebots.engine.snapshot import Rules
from rulebots.workbench.changes import Change
from rulebots.workbench.explanation import Explanation
from rulebots.workbench.history import History
from rulebots.workbench.lineups import Entry, Lineups
from rulebots.workbench.pauses import Pause, Pauses
from rulebots.workbench.reloads import Reloads
from rulebots.workbench.timeline import Timeline
from rulebots.workbench.watcher import Reload, Watcher
from rulebots.workbench.why import annex_of, why
from rulebots.world.kinds import DEFAULT_KIND
from rulebots.world.world import World


class Workbench:
    """Step and change the world through this. With `live`, call `poll` once a frame and `close` at the end.

    `memory` is how many bytes rewind may keep.
    """

    def __init__(self, world: World, *, live: bool = False, memory: int = 256 * 2**20) -> None:
        self.world = world
        self.history = History(world)
        self.pauses = Pauses(world)
        self.selected: int | None = None
        """A fighter's id. It stays selected while it is gone, since a rewind may bring it back."""
        self.load_error: str | None = None
        """What is wrong with the files as last saved. The last good rules go on meanwhile."""
        self._timeline = Timeline(world, self.history, memory)
        self._lineups = Lineups(world.factory, [DEFAULT_KIND, *world.table.kind_names])
        self._reloads = Reloads(world)
        self._watcher = Watcher(world.scene, world.rule_files) if live and world.scene else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def start(self) -> int:
        """The earliest tick that `seek` can reach."""
        return self._timeline.start

    @property
    def end(self) -> int:
        """The latest. While `world.tick` is short of it, `step` replays."""
        return self._timeline.end

    @property
    def log(self) -> list[tuple[int, Change]]:
        return [(tick, change) for tick, changes in self._timeline.log.items() for change in changes]

    @property
    def edits_ahead(self) -> bool:
        """Whether the world shows older rules than those that will play on the next `step`."""
        return bool(self._timeline.edits_ahead)

    def step(self, ticks: int = 1) -> Pause | None:
        """Play on, stopping early if one of `pauses` is met. A rule's error is raised as by `World.step`."""
        for _ in range(ticks):
            if pause := self.pauses.watch(self._timeline.step, self.selected):
                return pause
        return None

    def change(self, change: Change) -> None:
        """Make a change and log it. If rewound, this drops the ticks ahead."""
        self._timeline.change(change)

    def seek(self, tick: int) -> None:
        """Show the battle as it was at this tick, or at the nearest that is kept."""
        self._timeline.seek(tick)

    def restart(self) -> None:
        """Begin again, with the rules as they are now and without the spawns."""
        self._timeline.restart()

    def why(self) -> Explanation | None:
        """Of the selected fighter, if it is there."""
        me = self.world.characters.get(self.selected)
        return None if me is None else why(self.world, me)

    def lineup(self, id: int | Handle) -> list[Entry]:
        """A fighter's rules, with those switched off. The ones that are on match its explanation's, in order."""
        return self._lineups.of(*self._list_of(id))

    def move_rule(self, id: int | Handle, place: int, to: int) -> None:
        """Move an entry of this fighter's lineup, for all of its kind who share that list."""
        lineup, place = self._latest_lineup(id, place)
        lineup.insert(max(to, 0), lineup.pop(place))
        self.change(self._lineups.arrange(*self._list_of(id), lineup))

    def switch_rule(self, id: int | Handle, place: int, on: bool) -> None:
        lineup, place = self._latest_lineup(id, place)
        lineup[place] = Entry(lineup[place].rule, on)
        self.change(self._lineups.arrange(*self._list_of(id), lineup))

    def poll(self) -> str | None:
        """Take in files that have been saved. Returns a line for the user if the battle was changed."""
        reload = self._watcher.poll() if self._watcher else None
        return self._take(reload) if reload else None

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()

    def _take(self, reload: Reload) -> str | None:
        world, fresh, self.load_error = self.world, reload.world, reload.error
        if fresh is None:
            return None
        self._timeline.bring_edits_back()
        # A kind that the scene no longer defines plays on as it is, apart from the one that needs no defining.
        names = [*fresh.factory.kinds, *([DEFAULT_KIND] if DEFAULT_KIND in world.factory.kinds else [])]
        try:
            for change in self._reloads.changes(fresh):
                self.change(change)
            for edit in self._lineups.reload({name: fresh.factory.kind(name) for name in names}):
                self.change(edit)
        except InputError as error:  # past a limit on kinds, stats or places, counting those of earlier loads
            self.load_error = str(error)
            return None
        return self._reloads.finish(fresh)

    def _list_of(self, id: int | Handle) -> tuple[str, Rules]:
        if annex := annex_of(self.world, id):
            return annex.kind, self.world.factory.kind(annex.kind).rules
        if (actor := self.world.actors.get(id.id if isinstance(id, Handle) else id)) is None:
            raise InputError(f"there is no fighter {id!r} at tick {self.world.tick:,}")
        return actor.me.kind, tuple(actor.rules)

    def _latest_lineup(self, id: int | Handle, place: int) -> tuple[list[Entry], int]:
        """The lineup once the edits ahead have been made, and where the entry at `place` has got to."""
        names = [entry.name for entry in self.lineup(id)]
        self._timeline.bring_edits_back()
        lineup = self.lineup(id)
        places = [at for at, entry in enumerate(lineup) if entry.name == names[place]]
        if len(places) <= (namesakes_above := names[:place].count(names[place])):
            raise InputError(f"{names[place]} is no longer in this list")
        return lineup, places[namesakes_above]

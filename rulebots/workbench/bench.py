"""A battle that can be questioned, edited and rewound."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from rulebots.core.errors import InputError
from rulebots.engine.handle import Handle
from rulebots.engine.snapshot import Rules
from rulebots.files.fingerprints import RULES, Setup, setup_of
from rulebots.workbench.changes import Change
from rulebots.workbench.explanation import Explanation
from rulebots.workbench.history import History
from rulebots.workbench.lineups import Lineups
from rulebots.workbench.pauses import Pause, Pauses
from rulebots.workbench.reloads import Reloads
from rulebots.workbench.timeline import Timeline
from rulebots.workbench.watcher import Reload, Watcher
from rulebots.workbench.why import extra_table_of, why
from rulebots.world.arrangements import Entry
from rulebots.world.kinds import BASES, DEFAULT_KIND
from rulebots.world.world import World


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


class Workbench:
    """Step and change the world through this. With `live`, call `poll` once a frame and `close` at the end.

    `memory` is how many bytes rewind may keep. Some edits of the scene take a new battle, which then becomes `world`,
    unless `on_new_world` is there to take it over.
    """

    def __init__(
        self,
        world: World,
        *,
        live: bool = False,
        memory: int = 256 * 2**20,
        on_new_world: Callable[[World], object] | None = None,
    ) -> None:
        self._live, self._memory, self._on_new_world = live, memory, on_new_world or self._move_on
        self._open(world)

    def _open(self, world: World) -> None:
        self.world = world
        self.history = History(world)
        self.pauses = Pauses(world)
        self.selected: int | None = None
        """A fighter's id. It stays selected while it is gone, since a rewind may bring it back."""
        self.load_error: str | None = None
        """What is wrong with the files as last saved. The last good rules go on meanwhile."""
        self._timeline = Timeline(world, self.history, self._memory)
        self._explained: tuple[int, int, Explanation] | None = None
        self._lineups = Lineups(world, [DEFAULT_KIND, *world.table.kind_names])
        self._reloads = Reloads(world, self._live)
        self._holds_work = world.tick > 0 or bool(world.autosave_to)
        """Whether there is more to this battle than its scene would give again."""
        self.news = self._take_edits_made_while_closed()
        """A line for the user, if the world was resumed."""
        self._is_resumed, self._is_revised = world.tick > 0 or bool(world.autosave_to), False
        self._watcher: Watcher | None = None
        self._watch()

    def _watch(self) -> None:
        self.close()
        if self._live and (world := self.world).scene:
            self._watcher = Watcher(world.scene, world.rule_files, world.unsaved)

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
        self._holds_work = True

    def seek(self, tick: int) -> None:
        """Show the battle as it was at this tick, or at the nearest that is kept."""
        self._timeline.seek(tick)
        if self.edits_ahead:  # a save made here lacks them
            self._reloads.setup.pop(RULES, None)

    def restart(self) -> None:
        """Begin again, with the scene and the rules as they are now, and without the changes made in play."""
        if self._reloads.waiting or (self._is_revised and not self._is_resumed):
            self._on_new_world(self._reloads.new_battle())
        else:
            self._timeline.restart()

    def why(self) -> Explanation | None:
        """Of the selected fighter, if it is there."""
        me = self.world.characters.get(self.selected)
        if me is None or self._timeline.is_meddled():
            return None if me is None else why(self.world, me)
        if not self._explained or self._explained[:2] != (me.id, self._timeline.moment):  # a window asks every frame
            explanation = why(self.world, me)
            self._timeline.settle()
            self._explained = me.id, self._timeline.moment, explanation
        return self._explained[2]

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

    def revise(self, fresh: World) -> None:
        """Take the kinds of a world that an editor has built from this scene. A restart then begins a new battle."""
        files, self.world.unsaved, self._is_revised = self.world.rule_files, fresh.unsaved, True
        self._take_from(fresh, setup_of(fresh), as_given=True)
        if not set(fresh.rule_files) <= set(files):
            self._watch()
        elif self._watcher:
            self._watcher.unsaved = fresh.unsaved

    def follow(self, scene: Path) -> None:
        """An editor has saved its scene there."""
        self.world.scene, self.world.unsaved = scene, None
        self._watch()

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()

    def _move_on(self, world: World) -> None:
        self.close()
        self._open(world)

    def _take(self, reload: Reload) -> str | None:
        fresh, self.load_error, reloads = reload.world, reload.error, self._reloads
        if fresh is None:
            return None
        try:
            reloads.compare(fresh, reload.setup)
            waiting = _listed(reloads.waiting)
            if waiting and not (
                self._holds_work or self._timeline.keyframes.has_essential or self.world.table.mid_tick
            ):
                self.restart()
                return f"Started a new battle, to change {waiting}"
            self._take_from(fresh, reload.setup)
        except InputError as error:  # such as a limit on kinds, stats or places, counting those of earlier loads
            self.load_error = str(error)
            return None
        return f"Reloaded, except for {waiting}. That takes a new battle: reset this one" if waiting else "Reloaded"

    def _take_edits_made_while_closed(self) -> str | None:
        world = self.world
        if not world.resumed_from:
            return None
        news, reloads, fresh = "Resumed where you left off", self._reloads, world.as_written
        if fresh:
            world.as_written, is_edited = None, reloads.setup.get(RULES) != fresh.setup[RULES]
            try:
                reloads.compare(fresh, fresh.setup)
                self._take_from(fresh, fresh.setup, with_rules=is_edited)
                news += ", with the kinds and rules as they are now" * is_edited
            except InputError as error:
                self.load_error = str(error)
        waiting = _listed(reloads.waiting)
        return f"{news}. Start with --fresh " + (f"to change {waiting}" if waiting else "for a new world")

    def _take_from(self, fresh: World, setup: Setup, *, with_rules: bool = True, as_given: bool = False) -> None:
        self._timeline.bring_edits_back()
        for change in self._reloads.changes(fresh):
            self._timeline.change(change)
        if with_rules:
            # A kind that the scene no longer defines plays on as it is, apart from those that need no defining.
            names = [*fresh.factory.kinds, *(name for name in BASES if name in self.world.factory.kinds)]
            for edit in self._lineups.reload({name: fresh.factory.kind(name) for name in names}, as_given):
                self._timeline.change(edit)
            self._reloads.take_victory(fresh)
            self._reloads.setup[RULES] = setup[RULES]
        self._reloads.take_names(fresh)

    def _list_of(self, id: int | Handle) -> tuple[str, Rules]:
        if extra := extra_table_of(self.world, id):
            return extra.kind, self.world.factory.kind(extra.kind).rules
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

"""Is it better? An edited kind against the saved one, on the field as it is, played in the background."""

import threading
from contextlib import ExitStack
from typing import NamedTuple

from rulebots.core.errors import InputError, describe
from rulebots.editor.data import Data, got, put
from rulebots.editor.draft import Draft
from rulebots.editor.saving.pairing import same
from rulebots.engine.threads import usable_cores
from rulebots.files.scene_file import scene_from
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab.experiment import Experiment
from rulebots.lab.record import Effect, Record, same_endings, scores
from rulebots.lab.sides import single_out
from rulebots.lab.statistics import Estimate
from rulebots.lab.variant import Variant

BATTLES = 200
"""For each of the two, on the same seeds."""


class Result(NamedTuple):
    saved: Estimate
    """The share of the battles that the team won."""
    edited: Estimate
    effect: Effect
    verdict: str


class Trial:
    """Only one team gets the edit, or a kind that both sides field would be measured against itself."""

    def __init__(self, draft: Draft, kind: str, team: int, battles: int = BATTLES) -> None:
        self.data, self.kind = draft.data, kind
        self.team = _team_with(draft, kind, team)
        self.team_name = draft.build.scene.team_names[self.team]
        self.share_done = 0.0
        self.result: Result | None = None
        self.error: str | None = None
        variants = _variants(draft, kind, self.team)
        with ExitStack() as stack:
            self._executor = stack.enter_context(LocalExecutor(max(usable_cores() - 1, 1)))  # one is left to the window
            experiment = stack.enter_context(Experiment(2 * battles, executor=self._executor, progress=self._note))
            for variant in variants:  # here, since the compiler belongs to this thread
                experiment.admit(variant)
            arguments = stack.pop_all(), experiment, variants, battles
        self._thread = threading.Thread(target=self._play, args=arguments, name="rulebots trial", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self._executor.close()
        self._thread.join()

    def _note(self, done: int, planned: int) -> None:
        self.share_done = done / planned

    def _play(self, stack: ExitStack, experiment: Experiment, variants: list[Variant], battles: int) -> None:
        try:
            with stack:
                saved, edited = ([side] for side in experiment.play(variants, range(battles)))
        except Exception as error:
            self.error = str(error) or describe(error)
            return
        effect = Effect.of(scores(edited, self.team) - scores(saved, self.team))
        verdict = "Better" if effect.change.value > 0 else "Worse"
        if not effect.real:
            verdict = "No difference" if same_endings(saved, edited) else "Could be chance"
        self.result = Result(
            Record.of("", saved, self.team).wins, Record.of("", edited, self.team).wins, effect, verdict
        )


def _team_with(draft: Draft, kind: str, marked: int) -> int:
    teams = [n for n, team in enumerate(draft.build.scene.teams) if any(spawn.kind == kind for spawn in team.spawn)]
    if not teams:
        raise InputError(f"no team has a {kind} yet. Place some in the set-up")
    return marked if marked in teams else teams[0]


def _variants(draft: Draft, kind: str, team: int) -> list[Variant]:
    def variant(name: str, data: Data) -> Variant:
        return Variant.of(scene_from(data, draft.path), draft.path, name)

    now = got(draft.data, ("kinds", kind), {})
    before = got(draft.target.data, ("kinds", kind), {key: now[key] for key in ("like",) if key in now})
    if same(put(before, ("sprite",), None), put(now, ("sprite",), None)):
        raise InputError(f"the {kind} is as it was saved. Change its rules or stats first")
    saved = variant("as saved", put(draft.data, ("kinds", kind), before))
    single_out(saved, kind, team)
    edited = saved.copy("as edited")
    edited.data["kinds"][kind] = variant("", draft.data).kind(kind)
    return [saved, edited]

"""A world that is made of several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulebots.engine.profile import Profile, RuleProfile
from rulebots.world.world import World


class _JointProfile(Profile):
    """Parts share their rule objects, so each has one row for all of them."""

    def __init__(self, profiles: list[Profile]) -> None:
        self._profiles = profiles

    def rows(self) -> list[RuleProfile]:
        joint: dict[int, RuleProfile] = {}
        for profile in self._profiles:
            profile.rows()  # brings them up to date
            for rule, row in (pair for each in (profile, *profile._others) for pair in each._rows.items()):
                joint[id(rule.rule)] = _added(row, joint.get(id(rule.rule), RuleProfile(row.rule)))
        return list(joint.values())


def _added(row: RuleProfile, earlier: RuleProfile) -> RuleProfile:
    sums = {name: vars(earlier)[name] + vars(row)[name] for name in ("tested", "chosen", "seconds", "handed_back")}
    return replace(row, kinds=tuple(dict.fromkeys(earlier.kinds + row.kinds)), **sums)


class Composite(World):
    """What it does not say for itself, such as `table`, `characters` and `factory`, is that of the part in focus."""

    has_parts = True

    def __init__(self, parts: Sequence[World], options: dict[str, Any]) -> None:
        self._parts, self.options, self.team_names, self.setup = tuple(parts), options, [], {}
        for part in self.parts[1:]:
            part.factory.share_rules_of(self.parts[0].factory)
            part.table.listeners = self.parts[0].table.listeners
            part.keep_state_in(self.parts[0].python)
            part.arrangements = self.parts[0].arrangements

    @property
    def parts(self) -> tuple[World, ...]:
        return self._parts

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name == "_parts":
                raise AttributeError(name)
            return getattr(self._parts[self.focus], name)

    @property
    def seed(self) -> int:
        return int(self.options["seed"])

    def prepare(self, wait: bool = True) -> None:
        for part in self.parts:
            part.prepare(wait)

    def backlog(self) -> int | None:
        backlogs = [backlog for part in self.parts if (backlog := part.backlog()) is not None]
        return sum(backlogs) if backlogs else None

    def profile(self) -> Profile:
        return _JointProfile([part.profile() for part in self.parts])

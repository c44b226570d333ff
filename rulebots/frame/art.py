"""How a battle looks where its author has said: teams' colours, kinds' sprites and the map's tiles."""

from collections.abc import Sequence

from rulebots.frame.palette import TEAM_COLOURS, Colour
from rulebots.frame.sheet import Sheet


class Art:
    """The stock look. None of it is state. A scene's own is in `files`, and opens no image until it is drawn."""

    team_colours: Sequence[Colour] = TEAM_COLOURS
    """One for every team that there could be."""

    def sheet(self, kind: str) -> Sheet | None:
        return None

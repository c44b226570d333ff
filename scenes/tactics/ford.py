"""A rule that shows its thinking. Click a goblin in the window, or press F8 to see them all."""

from rulebots import Character, Rule, Vec


class PickOnTheWeak(Rule[Character]):
    """Go for the most wounded enemy nearby."""

    passive = True

    def __init__(self, within: float = 4) -> None:
        self.within = within

    def can_execute(self, me: Character) -> bool:
        me.draw.circle(me, self.within)
        return bool(me.enemies_within(self.within))

    def execute(self, me: Character) -> None:
        weakest = min(me.enemies_within(self.within), key=lambda other: (other.health, me.distance_to(other)))
        me.draw.line(me, weakest, "yellow")
        me.draw.text(weakest.position + Vec(0, 1.2), f"{weakest.health:.0f} health left")
        me.set_enemy(weakest)

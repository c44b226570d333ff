"""Capture the flag for two teams: a system, its looks, two rules and a way to win."""

from rulebots import Rule, System, Vec
from rulebots.frame import Circle, Key, Line, Looks, Panel, Polygon, Totals, team_colour, team_name
from rulebots.systems import command, event, per_fighter, per_team, setting

TEAMS = (0, 1)


class FlagLooks(Looks):
    keys = (Key("J", "Return the flags", "return_flags"),)

    def below(self):
        for team in TEAMS:
            yield Circle(self.system.base[team], 1.6, team_colour(team, self.world), 0.8, rim=0.12)
        yield Circle([*map(self.viewer.place_of, self.system.carriers)], 0.8, (255, 220, 90), rim=0.12)

    def above(self):
        for team in TEAMS:
            at = self.system.flag[team]
            yield Polygon([at + Vec(0, 2), at + Vec(1.3, 1.55), at + Vec(0, 1.1)], team_colour(team, self.world))
            yield Line(at, at + Vec(0, 2), 0.05)

    def panels(self):
        scores = {team_name(self.world, team): self.system.score[team] for team in TEAMS}
        yield Panel(f"First to {self.system.to_win}", [Totals(scores)])


class Flags(System):
    looks = FlagLooks

    to_win = setting(3, least=1)
    bases_at = setting(14.0, live=False)

    base = per_team(Vec)
    flag = per_team(Vec)
    taken = per_team(bool)
    score = per_team(int)
    carrying = per_fighter(bool)
    grab = command()
    captured = event()

    @property
    def carriers(self):
        return self.fighters.where(self.carrying)

    def start(self):
        self.base[0], self.base[1] = Vec(-self.bases_at, 0), Vec(self.bases_at, 0)
        self.return_flags()

    def return_flags(self):
        self.flag, self.taken, self.carrying = self.base, False, False

    def step(self):
        for me in self.fighters.where(self.grab & self.fighters.alive):
            if not self.taken[1 - me.team] and me.distance_to(self.flag[1 - me.team]) < 1:
                self.taken[1 - me.team] = self.carrying[me] = True
        for me in self.carriers:
            theirs, is_home = 1 - me.team, me.distance_to(self.base[me.team]) < 1.6
            self.flag[theirs] = me.position
            if is_home or not me.is_alive:  # a fallen carrier's flag stays where it is
                self.taken[theirs] = self.carrying[me] = False
            if is_home and me.is_alive:
                self.flag[theirs] = self.base[theirs]
                self.score[me.team] += 1
                self.captured(me, self.score[me.team])


class Raid(Rule):
    """Go for the other side's flag while it lies free."""

    def can_execute(self, me):
        return not me.flags.taken[1 - me.team]

    def execute(self, me):
        me.move_towards(me.flags.flag[1 - me.team])
        me.flags.grab()


class RunHome(Rule):
    def can_execute(self, me):
        return me.flags.carrying

    def execute(self, me):
        me.move_towards(me.flags.base[me.team])


def winner(world):
    flags = world.systems["flags"]
    return next((team for team in TEAMS if flags.score[team] >= flags.to_win), None)

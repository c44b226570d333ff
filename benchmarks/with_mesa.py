"""The reference battle as a Mesa model, in stages, so that everyone decides on the same state."""

import mesa
from mesa.space import ContinuousSpace

from benchmarks.peers import COOLDOWN, STEP


class Fighter(mesa.Agent):
    def __init__(self, model, team):
        super().__init__(model)
        self.team, self.health, self.target, self.ready = team, 5, None, 0
        self.destination, self.strikes = None, False

    def step(self):
        space, foe = self.model.space, self.target
        self.destination, self.strikes = None, False
        if foe is None or foe.health <= 0:
            self.target = self.nearest_enemy()
        elif (distance := space.get_distance(self.pos, foe.pos)) >= 1:
            (x, y), (foe_x, foe_y) = self.pos, foe.pos
            self.destination = x + (foe_x - x) / distance * STEP, y + (foe_y - y) / distance * STEP
        elif self.model.steps >= self.ready:
            self.strikes, self.ready = True, self.model.steps + COOLDOWN

    def advance(self):
        if self.destination:
            self.model.space.move_agent(self, self.destination)
        elif self.strikes:
            self.target.health -= 1

    def nearest_enemy(self):
        space, radius, foes = self.model.space, 1, []
        while not foes and radius < 2 * space.width:
            radius *= 2
            foes = [other for other in space.get_neighbors(self.pos, radius) if other.team != self.team]
        return min(foes, key=lambda foe: space.get_distance(self.pos, foe.pos), default=None)


class Battle(mesa.Model):
    def __init__(self, side, rows):
        super().__init__(rng=1)
        self.space = ContinuousSpace(side / 2, side / 2, torus=False, x_min=-side / 2, y_min=-side / 2)
        for team, x, y in rows:
            self.space.place_agent(Fighter(self, team), (x, y))

    def step(self):
        self.agents.do("step")
        self.agents.do("advance")
        for fallen in [fighter for fighter in self.agents if fighter.health <= 0]:
            self.space.remove_agent(fallen)
            fallen.remove()

    def survivors(self):
        return [sum(fighter.team == team for fighter in self.agents) for team in (0, 1)]

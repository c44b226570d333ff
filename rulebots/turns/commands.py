"""Asking one piece's rules, and turning what they command into actions."""

from rulebots.combat.alliances import TALLY, TELL
from rulebots.combat.effects import EFFECT
from rulebots.combat.health import HEAL, HURT, REVIVE
from rulebots.combat.spawning import SPAWN
from rulebots.combat.stats import ADD_STAT, SET_STAT
from rulebots.combat.weapons import STRIKE
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import LEAVE
from rulebots.engine.runner import Runner
from rulebots.turns.abilities import Bomb, Move, Push, Shoot, Strike
from rulebots.turns.action import Action, ActionList
from rulebots.turns.board import Cell
from rulebots.turns.physics import Physics
from rulebots.turns.piece import ADVANCE, PUSH, RETREAT, SHOOT, THROW, THROW_WILD, Piece
from rulebots.turns.routes import step_away, step_towards

_COSTLY = {HURT: "hurt", HEAL: "heal", REVIVE: "revive", EFFECT: "give effect", SPAWN: "spawn"}
_FREE = {SET_STAT: "set stat", ADD_STAT: "add stat", TELL: "tell team", TALLY: "tell team", LEAVE: "leave"}
_DRAWS = 2**32  # set aside for each choice of a turn, so that no two draw the same numbers


class Commands:
    """A rule may use any weapon, as it may in real time. Only the player is held to a piece's parts."""

    def __init__(self, physics: Physics, runner: Runner) -> None:
        self._physics, self._table, self._runner = physics, physics.table, runner
        self.abilities = Move(physics), Strike(physics), Shoot(physics), Push(physics), Bomb(physics)
        self._move, self._strike, self._shoot, self._push, self._bomb = self.abilities
        self._table.objection = self._objection

    def choose(self, me: Piece) -> ActionList:
        """If a rule raises, nothing has changed, and the piece will be asked again."""
        table, slot = self._table, me._slot
        count, enemy = table.count, table.enemy[slot]
        table.draws[slot], table.deciding = table.choices * _DRAWS, True
        try:
            first_paid = self._runner.decide_alone(slot, again=table.choices > 0)
        except BaseException:
            self._runner.forget_tick()
            table.dismiss(slice(count, table.count))
            raise
        finally:
            table.deciding = False
        table.land(slot)
        if table.count > count:
            table.write(slice(count, table.count), {"present": 1})
        table.choices += 1
        table.draws[slot] = table.choices * _DRAWS
        table.points_before = me.points if table.enemy[slot] == enemy else NOBODY
        return self.take(first_paid)

    def take(self, first_paid: int = 0) -> ActionList:
        """Empty the table's list of orders. Those before `first_paid` are a passive rule's, and cost no point."""
        table, physics, actions = self._table, self._physics, ActionList()
        orders, table.orders = range(table.orders), 0
        moves = {table.order_source[n]: n for n in orders if table.order_what[n] in (ADVANCE, RETREAT)}
        paid = False
        for n in orders:
            what, key, amount = table.order_what[n], table.order_key[n], table.order_amount[n]
            me, other, cell = (
                table.handle(table.order_source[n]),
                table.handle(table.order_target[n]),
                (key / 2, amount),
            )
            table.striking[me._slot] = 0
            if what in (ADVANCE, RETREAT):
                if moves[me._slot] == n:
                    actions.append(physics.deed(self.advance if what == ADVANCE else self.retreat, me, cell))
            elif what in (SHOOT, THROW, THROW_WILD):
                actions.append(physics.deed(self.shoot if what == SHOOT else self.throw, me, cell, what))
            elif what == PUSH:
                actions.append(physics.deed(self.push, me, cell))
            elif what in (HURT, HEAL) and key == STRIKE:
                actions.append(physics.deed(self.attack if what == HURT else self.mend, me, other))
            else:
                # However many it gives, they are one deed: a spell that hurts five costs a point, not five.
                pays = what in _COSTLY and n >= first_paid and not paid
                paid |= pays
                actions.append(self._plain(me, what, other, key, amount, pays))
        return actions

    def advance(self, me: Piece, goal: Cell) -> ActionList | None:
        return self._step(me, step_towards(self._table, me.position, goal))

    def retreat(self, me: Piece, threat: Cell) -> ActionList | None:
        return self._step(me, step_away(self._table.board, me.position, threat))

    def attack(self, me: Piece, other: Piece, what: int = HURT) -> ActionList | None:
        able = other.is_alive and me._reaches(other._slot) and self._strike.hindrance(me) is None
        return self._strike.swing(me, other, what) if able else None

    def mend(self, me: Piece, other: Piece) -> ActionList | None:
        return self.attack(me, other, HEAL)

    def shoot(self, me: Piece, cell: Cell, what: int) -> ActionList | None:
        return None if self._shoot.hindrance(me) else self._shoot.loose(me, cell)

    def throw(self, me: Piece, cell: Cell, what: int) -> ActionList | None:
        return None if self._bomb.hindrance(me) else self._bomb.lob(me, cell, spare_allies=what == THROW)

    def push(self, me: Piece, cell: Cell) -> ActionList | None:
        return None if self._push.refusal(me, cell) else ActionList(self._push.actions(me, cell))

    def _objection(self, what: int, me: Piece, cell: Cell) -> str | None:
        if what == PUSH:
            return self._push.refusal(me, cell)
        if what not in (ADVANCE, RETREAT):
            return (self._shoot if what == SHOOT else self._bomb).hindrance(me)
        if me.speed == 0:
            return "its speed is 0"
        if what == ADVANCE:
            return None if step_towards(self._table, me.position, cell) else "no step brings it nearer"
        return None if step_away(self._table.board, me.position, cell) else "no step takes it further away"

    def _step(self, me: Piece, cell: Cell | None) -> ActionList | None:
        return self._move.step(me, cell) if cell and me.speed > 0 else None

    def _plain(self, me: Piece, what: int, other: Piece, key: int, amount: float, pays: bool) -> Action:
        def command(me: Piece, other: Piece) -> ActionList:
            self._table.points[me._slot] = max(me.points - pays, 0)
            if what == LEAVE:
                self._runner.stop(other._slot)
            parting = self.take()  # whatever on_exit commanded
            return parting + self._physics.carry_out(me, what, other, key, amount)

        return self._physics.event(command, me, other, name=_COSTLY.get(what) or _FREE[what])

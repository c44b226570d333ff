"""What a learner has learned, as a rule."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.limits import MAX_WEIGHTS
from rulebots.core.rule import is_passive
from rulebots.rules import observation
from rulebots.rules.combinators import Choosing, Part

_ZERO, _STEPS = 0x90000, 0x7FFFF  # the letters beyond the surrogates, from their middle


class Policy(Choosing):
    """Of the options that apply, the one that a neural network scores highest. Passive options just run.

    Each of its `layers` has a row for each output: a weight for each input, and then a bias. Between them is tanh.
    """

    takes_passive_parts = True

    def __init__(
        self,
        *options: Part,
        layers: Sequence[Sequence[Sequence[float]]],
        observe: Callable[[Character], Sequence[float]] | None = None,
        ticks_a_step: int = 1,
    ) -> None:
        if not (isinstance(ticks_a_step, int) and ticks_a_step >= 1):
            raise ValueError(f"ticks_a_step must be a whole number from 1, not {ticks_a_step!r}")
        self.observe: Any = observe
        self.ticks_a_step = ticks_a_step
        matrices = _checked(layers, len(observation.Observation._fields) if observe is None else None, len(options))
        self._inputs = matrices[0].shape[1] - 1
        self._layers = tuple(map(_packed, matrices))
        super().__init__(*options)
        self.name = "Policy"
        self._passive = sum(2**index for index, option in enumerate(options) if is_passive(option))

    def can_execute(self, me: Character) -> bool:
        state, applying = me.rule_state, 0
        is_time = not me.is_alive or not state[self._next] or me.tick % self.ticks_a_step == 0
        for index, option in enumerate(self.parts):
            if self._has(self._passive, index):
                if option.can_execute(me):
                    me.run_passive(option)
            elif (is_time or self._is_next(me, index)) and option.can_execute(me):
                applying += 2**index
        if is_time:
            has_choice = me.is_alive and applying & (applying - 1)
            state[self._next] = self._best(me, applying) if has_choice else max(applying & -applying, 1)
        return applying > 0

    def _best(self, me: Character, applying: int) -> int:
        best, highest = 0, -math.inf
        for index, score in enumerate(self.scores(me)):
            if self._has(applying, index) and (best == 0 or score > highest):
                best, highest = 2**index, score
        return best

    def scores(self, me: Character) -> list[float]:
        """What the network gives for each option."""
        values = [float(each) for each in (observation.observe(me) if self.observe is None else self.observe(me))]
        if len(values) != self._inputs:
            raise ValueError(f"the first layer takes {self._inputs} numbers, but observe gave {len(values)}")
        for depth, (letters, unit) in enumerate(self._layers):
            values = _through(letters, unit, [math.tanh(value) for value in values] if depth else values)
        return values


def _through(letters: str, unit: float, inputs: list[float]) -> list[float]:
    outputs = []
    for row in range(0, len(letters), len(inputs) + 1):
        total = float(ord(letters[row + len(inputs)]) - _ZERO)
        for place, value in enumerate(inputs):
            total += (ord(letters[row + place]) - _ZERO) * value
        outputs.append(total * unit)
    return outputs


def _packed(matrix: Any) -> tuple[str, float]:
    """A letter for each weight, and what one step between letters is worth.

    A string is one setting whatever its length. As numbers, each weight would be compiled in and checked every tick.
    """
    unit = float(np.abs(matrix).max()) / _STEPS or 1.0
    return "".join(map(chr, (np.rint(matrix / unit).astype(int) + _ZERO).flat)), unit


def _checked(layers: Any, inputs: int | None, options: int) -> list[Any]:
    try:
        matrices = [np.array(layer, float) for layer in layers]
    except (TypeError, ValueError):
        matrices = []
    if not matrices or not all(each.ndim == 2 and each.size and np.isfinite(each).all() for each in matrices):
        raise ValueError("layers must be a list of layers, each a list of equally long rows of finite numbers")
    if (count := sum(matrix.size for matrix in matrices)) > MAX_WEIGHTS:
        raise ValueError(f"a Policy has at most {MAX_WEIGHTS:,} weights, not {count:,}")
    for number, matrix in enumerate(matrices):
        if inputs is not None and matrix.shape[1] != inputs + 1:
            wanted = f"a weight for each of its {inputs} inputs and then a bias"
            raise ValueError(f"the rows of layers[{number}] need {wanted}, but have {matrix.shape[1]} numbers")
        inputs = len(matrix)
    if inputs != options:
        raise ValueError(f"the last layer needs a row for each of the {options} options, but has {inputs}")
    return matrices

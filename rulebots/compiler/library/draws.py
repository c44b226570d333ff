"""What the module `random` makes of `random()` and `getrandbits()`, whose twins are the engine's."""

import math
import random
from typing import Any

from rulebots.compiler.library.arithmetic import finite
from rulebots.compiler.library.primitives import by_type, index_of
from rulebots.compiler.twins import HandBack, compiled_as


def _below(end: int) -> int:
    if end <= 0:
        raise HandBack
    while (drawn := random.getrandbits(end.bit_length())) >= end:
        pass
    return drawn


@by_type
def _indexable(items: Any) -> Any:
    if not isinstance(items, list | tuple | range | str):
        raise HandBack
    return items


@compiled_as(random.uniform)
def _uniform(a: Any, b: Any) -> Any:
    return a + (b - a) * random.random()


@compiled_as(random.randrange)
def _randrange(start: Any, stop: Any = None, step: Any = 1) -> int:
    if stop is None and step != 1:
        raise HandBack
    choices = range(start) if stop is None else range(start, stop, step)
    return choices[_below(len(choices))]


@compiled_as(random.randint)
def _randint(a: Any, b: Any) -> Any:
    return index_of(a) + _below(index_of(b) + 1 - index_of(a))


@compiled_as(random.choice)
def _choice(seq: Any) -> Any:
    return _indexable(seq)[_below(len(seq))]


@compiled_as(random.shuffle)
def _shuffle(x: Any) -> None:
    for place in range(len(x) - 1, 0, -1):
        other = _below(place + 1)
        x[place], x[other] = x[other], x[place]


@compiled_as(random.sample)
def _sample(population: Any, k: Any) -> Any:
    """Python deals from a copy of a small population, and from a large one draws again when it repeats itself."""
    size, count = len(_indexable(population)), index_of(k)
    if not 0 <= count <= size:
        raise HandBack
    dealt = []
    if size <= 21 + (4 ** math.ceil(math.log(count * 3, 4)) if count > 5 else 0):
        rest = list(population)
        for left in range(size, size - count, -1):
            place = _below(left)
            dealt.append(rest[place])
            rest[place] = rest[left - 1]
        return dealt
    taken = set()
    while len(dealt) < count:
        if (place := _below(size)) not in taken:
            taken.add(place)
            dealt.append(population[place])
    return dealt


@compiled_as(random.choices)
def _choices(population: Any, weights: Any = None, *, k: Any = 1) -> Any:
    size = len(_indexable(population))
    if weights is None:
        return [population[math.floor(random.random() * size)] for _ in range(k)]
    sums: list[Any] = []
    for weight in weights:
        if not weight >= 0:
            raise HandBack
        sums.append(sums[-1] + weight if sums else weight)
    if len(sums) != size or not finite(float(sums[-1])) > 0:
        raise HandBack
    marks = [random.random() * float(sums[-1]) for _ in range(k)]
    return [population[next((place for place in range(size) if mark < sums[place]), size - 1)] for mark in marks]


@compiled_as(random.expovariate)
def _expovariate(lambd: Any) -> Any:
    return -math.log(1.0 - random.random()) / lambd

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from rulebots.lab.record import Effect
from rulebots.lab.statistics import corrected, difference, p_value, ratings, share


def scores(rng, shape, win=0.45, draw=0.1):
    return rng.choice([1, 0.5, 0], shape, p=[win, draw, 1 - win - draw])


@given(st.integers(1, 200), st.floats(0, 1))
def test_a_share_has_wilsons_interval(count, part):
    wins = int(count * part)
    estimate, known = (
        share(1.0 * (np.arange(count) < wins)[None]),
        binomtest(wins, count).proportion_ci(method="wilson"),
    )
    assert (estimate.low, estimate.high) == pytest.approx(known, abs=1e-9)


def test_playing_each_battle_twice_adds_no_certainty():
    once = np.array([[1.0, 0, 0, 1, 1, 1, 0, 1]])
    twice = np.vstack([once, once])
    assert (share(twice), p_value(twice)) == (share(once), pytest.approx(p_value(once)))


@given(st.lists(st.sampled_from([-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2]), min_size=1, max_size=8))
def test_p_is_the_share_of_all_signs_that_give_as_large_a_total(changes):
    totals = [abs(np.dot(signs, changes)) for signs in itertools.product((1, -1), repeat=len(changes))]
    assert p_value(np.array([changes])) == pytest.approx(np.mean(np.array(totals) >= abs(sum(changes))))


@pytest.mark.parametrize(("shape", "least"), [((1, 20), 0.015), ((1, 200), 0.03), ((2, 200), 0.03)])
def test_identical_sides_are_called_different_at_most_one_time_in_twenty(shape, least):
    rng = np.random.default_rng(1)
    called = np.mean([Effect.of(scores(rng, shape) - scores(rng, shape)).real for _ in range(1500)])
    assert least < called < 0.056


def test_so_is_any_of_many_changes_that_do_nothing():
    rng = np.random.default_rng(1)
    runs = [Effect.together(list(scores(rng, (8, 1, 100)) - scores(rng, (1, 100)))) for _ in range(200)]
    assert np.mean([any(effect.real for effect in run) for run in runs]) <= 0.05
    assert corrected([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_the_interval_of_a_difference_holds_the_truth():
    rng = np.random.default_rng(1)
    found = [difference(scores(rng, (1, 100), win=0.65) - scores(rng, (1, 100))) for _ in range(2000)]
    assert 0.935 < np.mean([estimate.low < 0.2 < estimate.high for estimate in found]) < 0.965


def test_the_intervals_of_ratings_hold_the_truth():
    rng, truth, seeds = np.random.default_rng(1), np.array([1350, 1500, 1650]), 60 * (1 - np.eye(3))
    held = []
    for _ in range(200):
        upper = np.triu(rng.binomial(60, 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))), 1)
        rated, _ = ratings(upper + np.tril(seeds - upper.T), seeds, [True] * 3)
        held += [rating.low < real < rating.high for rating, real in zip(rated, truth, strict=True)]
    assert 0.92 < np.mean(held) < 0.98

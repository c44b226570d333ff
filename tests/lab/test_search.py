import pytest

from rulebots.lab.goals import Performance
from rulebots.lab.search import search
from rulebots.lab.statistics import Estimate


@pytest.mark.parametrize("seed", range(10))
def test_an_even_match_is_found_on_a_cliff(seed):
    edge, leads = 0.05 + seed / 11, []

    def try_out(points):
        leads.extend(new := (points[:, 0] - edge).tolist())
        return [Performance(Estimate(float(lead > 0), 0, 1), lead, 0.5 + abs(lead) / 100) for lead in new]

    search("even", try_out, dimensions=1, size=8, generations=6, seed=seed)
    assert len(leads) == 48
    assert min(map(abs, leads)) < 0.0005

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Repository, Vec


def test_it_is_a_collection_of_items():
    repository = Repository()
    repository.register(7, "seven")
    assert (list(repository), len(repository), repository[7], repository.get(8)) == (["seven"], 1, "seven", None)
    assert "seven" in repository
    assert 7 not in repository
    with pytest.raises(ValueError, match="7 is already registered"):
        repository.register(7, "again")


@given(st.dictionaries(st.integers(0, 9), st.integers(0, 9)))
def test_changes_during_a_loop_skip_only_the_removed(removals):
    repository, visited = Repository(), []
    for id in range(10):
        repository.register(id, id)

    def visit(item):
        visited.append(item)
        repository.unregister(removals.get(item))
        repository.register(100 + item, 100 + item)

    repository.for_each(visit)
    for id in range(10):
        assert (id in visited) != any(removals.get(earlier) == id for earlier in visited if earlier < id)
    assert max(visited) < 10


def test_vec_arithmetic():
    assert (Vec(1, 2) + Vec(2, 2)).length == 5
    assert 2 * Vec(1, 2) - (1, 1) == Vec(1, 2) * 1 + Vec(0, 1) == (1, 3)
    assert (3, 3) - Vec(1, 2) == -Vec(-4, -2) / 2

"""A program written against a release keeps working."""

from importlib.resources import files

from tests import api

PINNED = api.PINNED.read_text(encoding="utf-8").splitlines()


def test_nothing_pinned_has_changed():
    now = set(api.lines())
    assert [line for line in PINNED if line not in now] == []


def test_every_export_and_option_is_pinned():
    promised = [path + api.signature(thing) for path, thing in api.exports().items()]
    assert [line for line in (*promised, *api.options()) if line not in PINNED] == []


def test_the_docs_teach_every_export():
    taught = api.taught()
    assert [path for path in api.exports() if path.rpartition(".")[2] not in taught] == []


def test_type_checkers_may_read_the_package():
    assert files("rulebots").joinpath("py.typed").is_file()

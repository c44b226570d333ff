"""A run with no window does not translate in slices."""

import pytest

from rulebots.cli import battle, main
from rulebots.compiler.program import Program
from rulebots.engine import machine_code


@pytest.mark.parametrize(("worth", "is_translated"), [(0.0, True), (1e9, False)])
def test_it_translates_at_once_when_that_is_quicker(monkeypatch, worth, is_translated):
    machine_code._programs.cache_clear()
    translated, translate = [], Program.translate
    monkeypatch.setattr(battle, "_WORTH_TRANSLATING", worth)
    monkeypatch.setattr(Program, "advance", lambda self: None)
    monkeypatch.setattr(Program, "translate", lambda self: translated.append(translate(self)))
    with pytest.raises(SystemExit):
        main(["run", "duel", "--ticks", "3"])
    machine_code._programs.cache_clear()
    assert bool(translated) == is_translated

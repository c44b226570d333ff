"""Our own functions are parsed alone, unless their file may have changed."""

import ast
import importlib
import linecache
from pathlib import Path

import pytest

from rulebots.compiler import source
from rulebots.compiler.refusal import Refusal

FOLDERS = ["combat", "rules"]


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_function_parsed_alone_is_as_in_its_file(folder):
    for path in Path(source._PACKAGE, folder).rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        definitions, codes = source._parse(text)
        for code in codes:
            if (
                code.co_name != "<lambda>"
                and code.co_firstlineno in definitions
                and (whole := source._find(text, code))
            ):
                assert picture(source._parse_alone(str(path), code)) == picture(whole), (path, code.co_name)


def picture(node):
    return ast.dump(node, include_attributes=True)


def test_an_edit_to_our_own_file_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "_PACKAGE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    path = tmp_path / "upgraded.py"
    path.write_text("def reach():\n    return 1\n")
    reach = importlib.import_module("upgraded").reach
    path.write_text("def reach():\n    return 22\n")
    linecache.checkcache(str(path))
    with pytest.raises(Refusal, match="has changed"):
        source.definition_of(reach)

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from rulebots.core.errors import InputError
from rulebots.crafting import read_recipes
from tests.crafting.books import STONE_AGE

ROWS = list(csv.reader(io.StringIO((Path(__file__).parents[2] / "docs" / "reference" / "stone_age.csv").read_text())))


@pytest.mark.parametrize(
    ("separator", "encoding", "title"),
    [(",", "utf-8", []), (";", "utf-8", [["Récettes"], []]), ("\t", "utf-8", []), (",", "utf-8-sig", [["sep=,"]])],
)
def test_a_csv_gives_the_same_book_as_the_toml(tmp_path, separator, encoding, title):
    with (path := tmp_path / "table.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [*title, [f" {name.title()}" for name in ROWS[0]], *ROWS[1:], []]
        )
    assert read_recipes(path) == STONE_AGE


def test_a_workbook_gives_the_same_book_as_the_toml(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet("Recipes")
    for row in [["Stone age"], [], *ROWS]:
        sheet.append([None, *(int(cell) if cell.isdigit() else {"yes": True}.get(cell, cell) for cell in row)])
    workbook.save(path := tmp_path / "table.xlsx")
    assert read_recipes(path) == STONE_AGE
    sheet["D4"] = "=1+1"  # no spreadsheet has worked it out
    workbook.save(path)
    with pytest.raises(InputError, match=r'row 4, units: must be a number, not "=1\+1"'):
        read_recipes(path)


def test_names_in_any_script_and_letter_case_and_a_total_row(tmp_path):
    text = "item,material,tags,value,needs\r石,Stone,RAW,1,\rÉpée,,,2,2 material:stone\rset,,,3,épée + 石\rTotal,,,6,\r"
    (path := tmp_path / "t.csv").write_bytes(text.encode())
    book = read_recipes(path)
    assert list(book.items) == ["石", "Épée", "set"]
    assert [[need.name for need in recipe.needs] for recipe in book.recipes] == [["Stone"], ["Épée", "石"]]


def test_a_second_row_is_a_second_recipe(tmp_path):
    (path := tmp_path / "t.csv").write_text("item;value;found;needs\nlog;;3\nfire;2,5;;2 log\nfire;;;fire + log\n")
    book = read_recipes(path)
    assert (book.sources, book.items["fire"].value, len(book.makers["fire"])) == (("log",) * 3, 2.5, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("fire,,2 lag", 'row 3, needs: no item named "lag". Did you mean "log"?'),
        ("fire,,tag:dry", 'row 3, needs: no item has the tag "dry"'),
        ("log,1,", 'row 3, item: "log" is a duplicate of row 2'),
        ("fire,,log\nfire,,1 log", 'row 4, item: is a duplicate of an earlier recipe for "fire"'),
        ("fire,,0 log", "row 3, needs: an amount must be more than 0, not 0"),
        ("fire,,-2 log", "row 3, needs: an amount must be more than 0, not -2"),
        ("fire,-1,log", "row 3, units: must be more than 0, not -1"),
        ("fire,1.000,log", "row 3, units: 1.000 could be thousands or a fraction"),
        ("fire,,log,log", "row 3 has more cells than the header"),
        (",,log", "row 3, item: is empty"),
    ],
)
def test_a_mistake_names_the_file_the_row_and_the_cause(tmp_path, rows, message):
    (path := tmp_path / "t.csv").write_text(f"item,units,needs\nlog,2,\n{rows}\n")
    with pytest.raises(InputError) as caught:
        read_recipes(path)
    assert str(caught.value).startswith(f"{path}: {message}")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        (
            "t.toml",
            b'items.a = {}\nrecipes = [{makes = "a", needs = [{item = "b"}]}]',
            r"recipes\[0\].needs\[0\]: no it",
        ),
        ("t.csv", b"name,cost\n", "no header row with the columns item and needs"),
        ("t.csv", bytes(range(32)) * 9, "is not text that can be read"),
        ("t.csv", b"item,needs,tgas\n", 'Did you mean "tags"'),
        ("t.toml", "items =\xa0{}".encode(), "It has a no-break space there"),
        ("t.toml", "sources = [\u201ca\u201d]".encode(), "It has a left double quotation mark there"),
        ("t.toml", b"```toml\nitems = {}", "Remove the line of backticks"),
        ("t.xlsx", b"PK\3\4 cut short", "is not an .xlsx workbook"),
    ],
)
def test_a_bad_file_gets_one_message(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_recipes(tmp_path / name)


@pytest.mark.parametrize("line", ["```", "-----,-----", "=== ==="])
def test_a_line_drawn_across_the_table_is_no_item(tmp_path, line):
    (path := tmp_path / "t.csv").write_text(f"item,needs\n{line}\nlog,\n{line}\n")
    assert list(read_recipes(path).items) == ["log"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "Recipes\nitem,needs\n\n", "has no rows under the header in row 2"),
        ("t.toml", 'items.log = {}\nrecipes = [{ makes = "", needs = [] }]', r"makes: must not be empty$"),
    ],
)
def test_what_is_empty_is_named(tmp_path, name, text, message):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_recipes(path)

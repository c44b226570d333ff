"""Tables as spreadsheets save them. Whatever is left out or guessed at is said."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulebots import InputError
from rulebots.crafting import read_recipes
from rulebots.town import read_levels

SAVED = Path(__file__).with_name("saved")


def workbook(text, *merged):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    for cells in merged:
        book.active.merged_cells.add(cells)
    book.save(file)
    return file.getvalue()


@pytest.fixture
def table(write, tmp_path):
    return lambda contents: tmp_path / write("table", contents)


@pytest.fixture
def told(caplog):
    return lambda: [message.split(": ", 1)[1] for message in caplog.messages]


def test_a_merged_cell_counts_in_each_row():
    assert read_levels(SAVED / "l_merged_need.xlsx")[2].needs == {"water": 1, "food": 1}


def test_a_title_may_have_a_unit_or_another_word(told):
    levels = read_levels(SAVED / "l_unit_header.xlsx")
    assert [(level.tax, level.size, level.needs.get("water", 0)) for level in levels] == [
        (1, 1, 0),
        (2, 1, 1),
        (3, 2, 2),
    ]
    assert told()[0] == 'the column "Tax per month" is read as tax.' and len(told()) == 3


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("r_note_beside.xlsx", 'column 11 has no title and is left out, with "check this" in row 3.'),
        ("r_section_rows.xlsx", 'row 5, "Weapons", is left out as a heading'),
    ],
)
def test_notes_and_headings_are_no_items(told, name, note):
    book = read_recipes(SAVED / name)
    assert (list(book.items), len(book.recipes)) == (["hide", "flint", "strap", "axe"], 2)
    assert told()[-1].startswith(note)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["épée", "Größe", "leña", "maçã", "œuf", "Äxte", "smith\N{RIGHT SINGLE QUOTATION MARK}s axe"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("VERDADERO", "FALSO"), ("1.0", "-")]),
)
def test_excels_text_formats_in_any_western_language(table, name, encoding, separator, end, flags):
    rows = [["item", "found", "needs"], [name, flags[0], ""], ["set", flags[1], f"2 {name}"]]
    book = read_recipes(table(end.join(map(separator.join, rows)).encode(encoding)))
    assert (list(book.items), book.sources) == ([name, "set"], (name,))


PLAIN = "item,value,needs\nlog,1,\nflint,2,\nfire,3,2 log + flint\n"
SAME = {
    "a total": (PLAIN + "Total,6,\n", "row 5 is left out as a total"),
    "a total with a count": (PLAIN + "Total value:,6 gold,1\n\n", "row 5 is left out as a total"),
    "a formula for a total": (workbook(PLAIN + "Summe,=SUM(B2:B4)"), "row 5 is left out as a total"),
    "a subtotal": (PLAIN.replace("fire,", "Raw Total,3,\nfire,"), "row 4 is left out as a total"),
    "a footnote": (PLAIN + "\nAsk me before changing\n", 'row 6, "Ask me before changing", is left out'),
    "headings in the items' case": (
        PLAIN.replace("log,", "raw\nlog,").replace("fire", "made\nfire"),
        '"made", is left',
    ),
    "a merged heading": (workbook(PLAIN.replace("log,", "RAW\nlog,"), "A2:C2"), 'row 2, "RAW", is left out'),
    "another column": ("item,value,needs,weight\nlog,1,,5\nflint,2\nfire,3,2 log + flint", '"weight" is left out'),
    "a longer title beside ours": ("item,value,needs,old value\nlog,1,,5\nflint,2\nfire,3,2 log + flint", "is left"),
    "longer titles": (PLAIN.replace("item,value", "Item name,Value [gold]"), '"Value [gold]" is read as value'),
    "a sign for a unit": (PLAIN.replace("value", "Value (%)"), '"Value (%)" is read as value'),
    "remarks": ("Items,value,needs,Notes\nlog,1,,wet\nflint,2,n/a\nfire,3,2 log + flint", None),
    "numbered needs": ("item,value,Need 1,Need 2\nlog,1\nflint,2\nfire,3,2 log,flint", None),
    "a merged title": (workbook("item,value,needs\nlog,1\nflint,2\nfire,3,2 log,flint", "C1:D1"), None),
    "wide characters": (PLAIN.replace("3,2 log", "\uff13\uff0e0,2 \uff4cog").replace("+ flint", "+ flint."), None),
    "a tall row": (workbook(PLAIN, "A4:A5", "B4:B5", "C4:C5"), None),
    "a second table": ("item,value,needs\nlog,1\nflint,2\n\nNeeds,Item,Value\n2 log + flint,fire,3", None),
}


@pytest.mark.parametrize(("contents", "note"), SAME.values(), ids=list(SAME))
def test_an_untidy_table_is_the_same_book(table, told, contents, note):
    assert read_recipes(table(contents)) == read_recipes(table(PLAIN))
    assert note in told()[-1] if note else not told()


def test_what_may_be_an_item_is_kept(table, told):
    book = read_recipes(table("item,needs\nLog\ngem\nsum,2 log\n"))
    assert list(book.items) == ["Log", "gem", "sum"]
    assert told() == ['row 3, "gem", is read as an item that nothing uses.']


def test_an_item_merged_over_its_two_recipes(table):
    book = read_recipes(table(workbook("item,value,needs\nlog,1\nfire,3,2 log\n,,fire + log", "A3:A4", "B3:B4")))
    assert (book.items["fire"].value, len(book.makers["fire"])) == (3, 2)


@pytest.mark.parametrize("merged", [(), ("A1:A2", "B1:B2", "C1:C2", "D1:E1")])
def test_a_header_of_two_rows_and_a_heading_among_levels(table, merged):
    text = "level,name,capacity,Needs\n,,,water,food\nEarly game\n1,Tent,3\n2,Hall,9,x"
    assert read_levels(table(workbook(text, "D5:E5", *merged)))[1].needs == {"water": 1, "food": 1}


def test_a_note_is_given_once_and_many_are_cut_short(table, told):
    path = table(PLAIN + "Total,6\n" * 25)
    assert read_recipes(path) == read_recipes(path)
    assert told()[10:] == ["and 15 more like these."]


def merged_to_the_last_cell():
    """openpyxl would take hours to write this."""
    source = zipfile.ZipFile(io.BytesIO(workbook("item,needs" + ",x" * 254 + "\nlog" * 5000, "A2:B2")))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b'"A2:B2"', b'"A2:XFD1048576"'))
    return file.getvalue()


def open_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "")
    return file.getvalue()


REFUSED = {
    "table: is empty": "",
    'two columns for value: "Buy value" and "Sell value"': "item,needs,Buy value,Sell value\nlog,,1,2",
    'row 2, material: "#REF!" is a formula with no result': "item,needs,material\nlog,,#REF!",
    "row 2 has more than 256 columns": "item,needs\nlog" + "," * 300 + "x",
    "more than 100,000 rows": "item,needs" + "\n" * 100_000 + "log",
    "more than 1,000,000 merged cells": merged_to_the_last_cell(),
    "LibreOffice's or Numbers' own format. Save it as .xlsx or CSV": open_document(),
}


@pytest.mark.parametrize(("message", "contents"), REFUSED.items(), ids=list(REFUSED))
def test_what_is_ambiguous_or_too_large_is_refused_by_name(table, message, contents):
    with pytest.raises(InputError, match=message):
        read_recipes(table(contents))

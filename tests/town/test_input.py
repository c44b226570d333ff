import io

import openpyxl
import pytest

from rulebots import InputError, load_scene
from rulebots.town import read_levels

TABLE = """\
level,name,size,capacity,tax,rise,fall,needs
1,Tent,1,3,1,,,
2,Yurt,1,6,2,-2,-5,water
3,Hall,2,30,3,4,1,2 water; food
"""
AS_TOML = """
levels = [
    { level = 1, name = "Tent", capacity = 3, tax = 1 },
    { level = 2, name = "Yurt", capacity = 6, tax = 2, rise = -2, fall = -5, needs = { water = 1 } },
    { level = 3, name = "Hall", size = 2, capacity = 30, tax = 3, rise = 4, fall = 1, needs = { water = 2, food = 1 } },
]
"""
A_COLUMN_A_NEED = """\
Level\tName\tSize\tCapacity\tTax\tRise\tFall\tWater\tFood
1\tTent\t\t3\t1\t\t\t\t
2\tYurt\t\t6\t2\t-2\t-5\tyes\t
3\tHall\t2\t30\t3\t4\t1\t2\tx
"""


def as_workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.lstrip("-").isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("plain.csv", TABLE),
        (
            "excel.csv",
            f"My levels\n\n{TABLE.replace(';', ' +').replace(',', ';')}\n".replace("\n", "\r\n").encode("utf-8-sig"),
        ),
        ("top first.csv", "\n".join([TABLE.splitlines()[0], *TABLE.splitlines()[:0:-1]])),
        ("typeset.csv", TABLE.replace("-", "\N{MINUS SIGN}")),
        ("accounts.csv", TABLE.replace("-2,-5", "2-,(5)")),
        ("columns.txt", A_COLUMN_A_NEED),
        ("book.xlsx", as_workbook(TABLE)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_table_reads_the_same_however_it_was_saved(write, name, contents):
    levels = read_levels(write(name, contents))
    assert (levels[2].needs, levels[1].fall) == ({"water": 2, "food": 1}, -5)
    assert levels == read_levels(write("levels.toml", AS_TOML))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("; food", "; fod", 'row 4, needs: no need named "fod". Did you mean "food"?'),
        ("; food", "; water", 'row 4, needs: "water" is given twice'),
        ("2 water", "3 water", "row 4, needs: water must be from 0 to 2, not 3"),
        ("3,Hall", "4,Hall", "row 4, level: is 4, but level 3 must come first. Leave no gap"),
        ("3,Hall", "2,Hall", "row 4, level: there are two of level 2"),
        ("Hall", "Yurt", 'row 4, name: another level is named "Yurt"'),
        ("4,1,", "4,4,", "row 4, fall: is 4 and rise is 4, so a house would flicker. Keep fall below rise"),
        ("4,1,", ",1,", "row 4, fall: is 1 and no rise is given, so a house would flicker"),
        ("Yurt,1", "Yurt,3", "row 4, size: is 2, which is less than the 3 of the level below"),
        ("Hall,2", "Hall,5", "row 4, size: "),
        ("1,,,", "1,,,water", "row 2, level: the first level is where any house starts"),
        (",30,", ",,", "row 4, capacity: is empty"),
        (",30,", ",lots,", 'row 4, capacity: must be a number, not "lots"'),
        ("capacity", "people", "there is no header row with the columns level, name and capacity"),
    ],
)
def test_a_bad_table_is_refused_with_its_row_and_cause(write, old, new, message):
    with pytest.raises(InputError) as refusal:
        read_levels(write("levels.csv", TABLE.replace(old, new)))
    assert f"levels.csv: {message}" in str(refusal.value)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ('levels = "hut_to_estat"', 'no such file or shipped level table. Did you mean "hut_to_estate"?'),
        ("levels = { levels = [] }", "is empty. There must be at least one level"),
        ('plan = "hh\\nhx"', "town.plan: row 2, column 2: unknown letter 'x'"),
        ('plan = "MM\\nM."', "town.plan: row 1, column 1: it takes 2 by 2 of 'M' to make a market"),
        ('plan = "hhh"\nplan_at = [3, 0]', "town.plan: row 1, column 3: this house would lie off the map"),
        (
            'buildings = [{ kind = "farm", at = [0, 0] }, { kind = "well", at = [2, 2] }]',
            "town.buildings[1]: a well at (2, 2) would overlap a farm",
        ),
        ('buildings = [{ kind = "farm", at = [3, 0] }]', "town.buildings[0]: a farm at (3, 0) would lie off the map"),
        ('buildings = [{ kind = "frm", at = [0, 0] }]', 'town.buildings[0]: no building named "frm". Did you mean'),
        ("start_level = 9", "town.start_level: is 9, but houses start on one tile, so it can be 8 at most"),
        ("tresury = 5", 'Did you mean "treasury"?'),
        ('recruits = [{ kind = "archr" }]', 'town.recruits[0].kind: no kind of fighter named "archr"'),
        ("[kinds.house]\nspeed = 1", "kinds.house is the houses' own kind. Give it rules, and nothing else"),
        ('[[teams]]\nspawn = [{ kind = "house" }]\n[kinds.house]\nrules = []', "a team cannot spawn houses"),
        ("[turns]", "turns cannot be combined with town"),
    ],
)
def test_a_bad_scene_is_refused_with_its_place_and_cause(write, section, message):
    with pytest.raises(InputError) as refusal:
        load_scene(write("scene.toml", f"size = 10\n[town]\n{section}"))
    assert (str(refusal.value).startswith("scene.toml: "), message in str(refusal.value)) == (True, True), refusal.value

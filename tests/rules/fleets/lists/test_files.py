import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import read_fleet
from tests.rules.fleets.kit import read, ships, workbook

HEAD = ["Class", "Name", "Count", "Fittings"]
BODY = [
    ["Quinquereme", "Sirène d’Or", 1, "corvus, bolt thrower"],
    ["Trireme", None, 2, None],
    ["Merchantman", "Isis", 1, "cargo"],
]
CLEAN = [HEAD, *BODY]
FLEET = [
    'quinquereme "Sirène d’Or" with corvus and bolt thrower',
    "trireme",
    "trireme",
    'merchantman "Isis" with cargo',
]
TABLES = {
    "clean": CLEAN,
    "other headings": [["SHIP", "ship name", "Qty.", "Equipment"], *BODY],
    "a ship's name under Ship": [["type", "Ship", "quantity", "fittings"], *BODY],
    "columns reversed": [row[::-1] for row in CLEAN],
    "a title": [["Ships"], ["My fleet, 2026"], [], *CLEAN],
    "blank rows": [[], HEAD, [None] * 4, BODY[0], [], *BODY[1:], []],
    "a blank first column": [[None, *row] for row in CLEAN],
    "a total": [*CLEAN, ["TOTAL", None, 4, None]],
    "a total under Name": [*CLEAN, [None, "Total:", 4, None]],
    "a total with no label": [*CLEAN, [None, None, 4, None]],
    "headings between the ships": [HEAD, ["Centre"], BODY[0], ["LEFT WING"], *BODY[1:]],
    "a dash for no name": [HEAD, *([row[0], row[1] or "-", *row[2:]] for row in BODY)],
    "a column for each fitting": [
        [*HEAD[:3], "Corvus", "Bolt thrower", "Cargo"],
        [*BODY[0][:3], "yes", "X", None],
        [*BODY[1][:3], "no", None, 0],
        [*BODY[2][:3], "N", "-", True],
    ],
    "a second header": [HEAD, BODY[0], HEAD, *BODY[1:]],
    "row numbers": [[n or "No.", *row] for n, row in enumerate(CLEAN)],
    "padding": [[f" {cell or ''} " for cell in row] for row in CLEAN],
    "any case": [HEAD, *([row[0].upper(), row[1], row[2], (row[3] or "").title()] for row in BODY)],
    "decimals": [HEAD, *([*row[:2], f"{row[2]},00", row[3] or "-"] for row in BODY)],
}


def text(rows, separator=",", **more):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **more).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("table", TABLES)
def test_a_table_as_people_keep_it_gives_the_clean_fleet(table):
    for separator in ",;\t":
        assert ships(text(TABLES[table], separator).encode()) == FLEET
    assert ships(workbook(TABLES[table])) == FLEET


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_encoding_and_line_end_gives_the_clean_fleet(encoding, newline):
    assert ships(text(CLEAN, ";", lineterminator=newline).encode(encoding)) == FLEET


def test_quality_and_flagship_columns():
    assert ships(b"type,quality,flagship\nrammers,+2,yes\nboats,-1,no\nboats,,") == [
        "rammers, quality +2, flagship",
        "boats, quality -1",
        "boats",
    ]


def test_a_column_headed_no_counts_unless_it_numbers_the_rows():
    assert ships(b"No.,Class\n2,bireme\n1,trireme") == ["bireme", "bireme", "trireme"]
    assert ships(b"No.,Class\n1,bireme\n2,trireme") == ["bireme", "trireme"]
    assert ships(b"#,Class,Name\n1,bireme,A\n4,trireme,B") == ['bireme "A"', 'trireme "B"']
    assert "taken for how many ships" in read(b"#,Class\n1,bireme\n4,trireme").notes[0]


def test_the_class_is_found_beside_a_column_that_only_sorts_the_ships():
    table = b"Ship,Type,Qty\nGreatship,Man O' War,1\nWargalley,Ship of the line,3"
    assert ships(table) == ["greatship", *["wargalley"] * 3]


def test_excel_s_separator_line_and_colour_codes_are_no_part_of_a_name():
    reading = read(b"sep=;\nClass;Name\nbireme;\x1b[1;32mArgo\x1b[0m")
    assert (reading.fleet.name, reading.fleet.ships[0].name, reading.notes) == ("", "Argo", ())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            b"Class,Qty\n\nbireme,1\nzeppelin,1",
            "Row 4: There is no class of ship called “zeppelin”",
        ),
        (b"Class,Qty\nbireme,some\ntrireme,-1", "(?s)Row 2: The count.*“some”.*Row 3: The count"),
        (b"Class,Qty\nbireme,1.000", "Row 2: The count"),
        (b"Class,Name\nbireme,Argo\n,Nike", "Row 3: It gives no class, only “Nike”"),
        (b"Class,Fittings\nquinquereme,corvus,dolphin", "Row 2: “dolphin” is under no heading"),
        (b'Class,Name\nbireme,"Argo\ntrireme,Nike', "Row 2: A quotation mark is not closed"),
        (b'Class,Name\nbireme,"Argo\ntrireme,Nike"\n', "Row 2: A quotation mark is not closed"),
        (b"bireme,2\nClass,Qty\ntrireme,1", "Row 1: It looks like a ship"),
        (b"4 triremes\nClass,Qty\ntrireme,1", "Row 1: It looks like a ship"),
        (b"Class,Qty\nbireme,1\n,3", "Row 3: It gives no class"),
        (b"Class,Corvus\nquinquereme,maybe", "Row 2: Under corvus, write yes or no"),
        (b"Class,Qty,Count\nbireme,1,2", "Row 1: Two columns give the count"),
        (b"Class,Fleet\nbireme,Rome\nbireme,Tyre", "Row 3: .*one fleet at a time"),
        (b"Class,Qty\nbireme,200\nbireme,1", "Row 3: That makes over 200 ships"),
        (b'{"ships": [{"class": "bireme"},\n]}', "Line \\d: The JSON is broken"),
        (b'{"ships": [{"class": "bireme"}, 7]}', "Ship 2: It must be an object"),
        (b'{"ships": ' + b"[" * 100_000, "nested too deeply"),
        (b"Class,Qty\n", "no ships"),
        (b"", "nothing in it"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0 and so on", "old .xls"),
        (b"PK\x03\x04 and so on", "damaged"),
        (b"bireme" + (b" a" * 2000 + b"\n") * 16, "over 60,000 characters"),
        (b"bireme\n" * 150_000, "over 1 MiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_whole_is_refused_with_its_row_and_cause(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source)


def test_a_formula_with_no_result_is_not_taken_for_a_blank():
    with pytest.raises(Refusal, match="Row 2: It has a formula with no saved result"):
        read(workbook([["Class", "Qty"], ["bireme", "=1+2"]]))
    assert ships(workbook([["Class", "Qty"], ["bireme", 1], ["Total", "=SUM(B2)"]])) == ["bireme"]


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [(b" ", 5 * 2**20, "unpacks to more than 4 MiB"), (b"<c/>", 200_000, "too many cells")],
)
def test_a_workbook_that_unpacks_too_far_is_refused_unread(piece, times, cause):
    file = io.BytesIO(workbook(CLEAN))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", piece * times)
    with pytest.raises(Refusal, match=cause):
        read(file.getvalue())


def test_unused_columns_and_sheets_are_told_of():
    fleet = [["Class", "Quality"], ["bireme", "elite"]]
    reading = read(workbook([["Read me"]], Rome=fleet, Tyre=fleet))
    assert len(reading.fleet.ships) == 1
    assert [note.split(" was left out")[0] for note in reading.notes] == [
        "Sheet “Sheet”",
        "Sheet “Tyre”",
        "Column “Quality”",
    ]


def test_another_games_fleet_is_refused_as_that():
    with pytest.raises(Refusal, match="for medieval, not for ancient"):
        read_fleet([fleet_rules_of("ancient")], b"Class,Game\ncog,medieval")


def test_a_struck_out_row_of_a_workbook_is_no_ship():
    book, file = load_workbook(io.BytesIO(workbook([["Class"], ["cog"], ["knorr"]]))), io.BytesIO()
    book.active["A2"].font = Font(strike=True)
    book.save(file)
    assert ships(file.getvalue()) == ["knorr"]
    assert read(file.getvalue()).notes == ("Row 2 is struck out: “cog”.",)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (b"Class,Qty,Points\ncog,2,14\nTotal,3,14", "Row 3 gives a total of 3"),
        (b'{"points": 20, "ships": [{"class": "cog"}]}', "gives a total of 20"),
        (b"Class,Points\ncog,7+2", "were not checked"),
    ],
)
def test_every_stated_sum_is_checked(source, told):
    (note,) = read(source).notes
    assert told in note


@pytest.mark.parametrize("name", ["★ Star ★", "Θεοτόκος", "🐉", "é"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert ships(f'cog "{name}"'.encode()) == [f'cog "{name}"']


@pytest.mark.parametrize(
    ("above", "below", "limit"),
    [
        ("Rome;ancient;37,5", "Rome;ancient;37,5", 37.5),
        ("Rome;ANCIENT;37.50", "ROME.;ancient.;３７．５", 37.5),
        ("Rome;ancient;1,000", "rome;Ancient;1000 pts", 1000),
        ("Rome;ancient;1 000,50", "Rome;ancient;1,000.5", 1000.5),
    ],
)
def test_the_fleet_s_own_columns_agree_however_they_are_spelt(above, below, limit):
    fleet = read(f"Class;Fleet;Game;Limit\nbireme;{above}\ntrireme;{below}".encode()).fleet
    assert (fleet.name, fleet.game, fleet.limit, len(fleet.ships)) == ("Rome", "ancient", limit, 2)


@pytest.mark.parametrize("below", ["Fleet 12;40", "Fleet 1-2;4,0"])
def test_the_fleet_s_own_columns_are_refused_where_they_differ(below):
    with pytest.raises(Refusal, match=r"Row 3: .*one fleet at a time"):
        read(f"Class;Fleet;Limit\nbireme;Fleet 1-2;40\ntrireme;{below}".encode())


@pytest.mark.parametrize("line", ["dromon {}", "dromon ({})"])
def test_a_figure_of_any_length_is_quoted_briefly(line):
    with pytest.raises(Refusal, match="99999999999… could be a count") as refused:
        read(line.format("9" * 5000).encode())
    assert len(str(refused.value)) < 200

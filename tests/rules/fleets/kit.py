from io import BytesIO
from itertools import groupby

from openpyxl import Workbook

from rules.catalogue import rulesets
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import read_fleet
from rules.fleets.lists.typed.pasted import read_pasted
from rules.fleets.spelling import described

ALL_RULES = [fleet_rules_of(game) for game in rulesets()]


def read(source):
    return read_fleet(ALL_RULES, source)


def read_list(fleet_rules, text, name=""):
    """The fleet, with every ship named."""
    fleet = fleet_rules.named(read_pasted(fleet_rules, text).fleet)
    return fleet.model_copy(update={"name": name or fleet.name})


def ships(source):
    """Each in words, with her name if she was given one."""
    fleet = read(source).fleet
    return [
        described(ship, fleet_rules_of(fleet.game).traits, bool(ship.name)) for ship in fleet.ships
    ]


def summary(source):
    return "; ".join(f"{len(list(alike))} {ship}" for ship, alike in groupby(ships(source)))


def workbook(rows, **other_sheets):
    book, file = Workbook(), BytesIO()
    for sheet, content in [
        (book.active, rows),
        *((book.create_sheet(title), each) for title, each in other_sheets.items()),
    ]:
        for row in content:
            sheet.append(row)
    book.save(file)
    return file.getvalue()

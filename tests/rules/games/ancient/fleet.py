"""The ancient game's ships, for the table."""

from rules.sea.geometry import toward
from tests.rules.table import book_of, sea, ship_class

bireme = ship_class("bireme")
trireme = ship_class("trireme")
quadrireme = ship_class("quadrireme")
quinquereme = ship_class("quinquereme")
merchantman = ship_class("merchantman")
pirate = ship_class("pirate")


def galleys(**setting):
    """A battle with a big ship far off on each side, so that one loss does not end it."""
    for side, x in (("A", 2), ("B", 38)):
        count = sum(name[0] == side and name[1:].isdigit() for name in setting)
        setting[f"{side}{count + 1}"] = quinquereme(at=(x, 28), points=50)
    return sea("ancient", **setting)


def in_array(array, kinds, heading=0, gap=0.5, at=(20, 15), side="A"):
    """Ships abreast from port to starboard, or in file from the front back, starting `at`."""
    pieces, reached = {}, None
    for number, kind in enumerate(kinds, 1):
        length, beam = book_of("ancient").classes[kind].hull
        half = (beam if array == "line" else length) / 2
        place = 0 if reached is None else reached + gap + half
        point = toward(at, heading + (90 if array == "line" else 180), place)
        pieces[f"{side}{number}"] = ship_class(kind)(
            at=point, heading=heading, traits={"formation": 1}
        )
        reached = place + half
    return pieces


def carry_out(battle, orders, most=12):
    """Each turn's report, until side A has no intent left."""
    reports = [battle.play(orders)]
    while battle.carried("A") and not battle.result and len(reports) < most:
        reports.append(battle.play())
    return reports

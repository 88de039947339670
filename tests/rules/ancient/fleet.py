"""The ancient game's ships, for the table."""

from tests.rules.table import sea, ship_class

bireme = ship_class("bireme")
trireme = ship_class("trireme")
quadrireme = ship_class("quadrireme")
quinquereme = ship_class("quinquereme")
merchantman = ship_class("merchantman")


def galleys(**setting):
    """A battle with a big ship far off on each side, so that one loss does not end it."""
    for side, x in (("A", 2), ("B", 38)):
        count = sum(name[0] == side and name[1:].isdigit() for name in setting)
        setting[f"{side}{count + 1}"] = quinquereme(at=(x, 28), points=50)
    return sea("ancient", **setting)

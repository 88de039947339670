"""The medieval game's ships, for the table. Unless a test says otherwise the wind blows east."""

from tests.rules.table import sea, ship_class

longship = ship_class("longship")
dromon = ship_class("dromon")
cog = ship_class("cog")

QUIET = "all hold fire"


def waters(**setting):
    """A battle with a costly ship far off on each side, so that one loss does not end it."""
    for side, x in (("A", 2), ("B", 38)):
        count = sum(name[0] == side and name[1:].isdigit() for name in setting)
        setting[f"{side}{count + 1}"] = longship(at=(x, 28), points=50)
    return sea("medieval", **setting)


def alone(ship=longship, heading=0, options=None, land=(), uncharted=(), **state):
    return waters(
        A1=ship(at=(10, 10), heading=heading, **state),
        options=options,
        land=land,
        uncharted=uncharted,
    )


def abreast(ours=None, theirs=None, gap=0.005, **setting):
    """Two longships heading north, with B1 on A1's starboard side."""
    return waters(
        A1=longship(at=(10, 10), **ours or {}),
        B1=longship(at=(10.45 + gap, 10), **theirs or {}),
        **setting,
    )


def grappled(ours=None, theirs=None, **setting):
    return abreast(ours, theirs, grapples=[("A1", "B1")], **setting)


def under_a_cog(ours=None, theirs=None, **setting):
    """A cog heading east, with a longship along her port side."""
    return waters(
        A1=cog(at=(10, 10), heading=90, **ours or {}),
        B1=longship(at=(10, 10.605), heading=90, **theirs or {}),
        **setting,
    )


def crossing(ours=None, theirs=None, heading=0):
    """A1 heads east, about 3 inches from B1. With `heading` 0 she is off B1's port side."""
    return waters(
        A1=longship(at=(10, 10), heading=90, **ours or {}),
        B1=longship(at=(14, 10), heading=heading, **theirs or {}),
    )


def line(*states, **setting):
    """Longships of side A lashed abreast, from x = 10 westward."""
    ships = {
        f"A{n}": longship(at=(10.6 - 0.6 * n, 10), traits={"lashed": 1}, **state)
        for n, state in enumerate(states, 1)
    }
    return waters(**ships, **setting)


def modifiers(event):
    return event.rolls[0].modifiers

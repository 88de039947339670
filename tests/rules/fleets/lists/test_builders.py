"""What BattleScribe and New Recruit export."""

import io
import json
import random
import zipfile
from xml.sax.saxutils import quoteattr

import pytest

from rules.errors import Refusal
from tests.rules.fleets.kit import read, summary
from tests.rules.fleets.lists.test_properties import mutated


def pick(name, sort, points=0, *under, number=1, **more):
    costs = [{"name": "Honours", "value": 7}, {"name": " pts", "value": points}]
    return {
        "name": name,
        "type": sort,
        "number": number,
        "costs": costs,
        "selections": under,
    } | more


def roster(*selections, points=0):
    return {
        "name": "Nordland Patrol",
        "costs": [{"name": "pts", "value": points}],
        "costLimits": [{"name": "pts", "value": 900.0}],
        "forces": [{"name": "Fleet", "selections": selections}],
    }


def xml(node, tag="roster"):
    lists = {name: each for name, each in node.items() if isinstance(each, list | tuple)}
    given = " ".join(f"{k}={quoteattr(str(v))}" for k, v in node.items() if k not in lists)
    inner = "".join(
        f"<{name}>{''.join(xml(child, name[:-1]) for child in each)}</{name}>"
        for name, each in lists.items()
    )
    space = ' xmlns="http://www.battlescribe.net/schema/rosterSchema"' if tag == "roster" else ""
    return f"<{tag} {given}{space}>{inner}</{tag}>"


def zipped(*texts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"fleet {number}.ros", text)
    return file.getvalue()


def files(tree):
    ros = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml(tree)}'
    return [ros, ros.encode(), ros.encode("utf-16"), zipped(ros), json.dumps({"roster": tree})]


EMPIRE = roster(
    pick("Game size", "upgrade", 0, pick("Skirmish", "upgrade")),
    pick(
        "Empire Greatship", "model", 150,
        pick("Admiral", "upgrade"), pick("Broadside cannons", "upgrade", number=6),
        pick("Extra Man O' War card", "upgrade", 50, number=2), customName="Kurfürst",
    ),
    pick("Wolfship Squadron", "unit", 0, pick("Wolfship", "model", 300, number=3)),
    pick("Squadron", "unit", 0, *[pick("Wargalley", "model", 50)] * 3, customName="Van"),
    pick("Wargalleys", "unit", 150),
    points=800,
)  # fmt: skip


@pytest.mark.parametrize("file", files(EMPIRE), ids=["pasted", "ros", "utf-16", "rosz", "json"])
def test_each_kind_of_roster_gives_the_same_fleet(file):
    assert summary(file) == (
        '1 greatship "Kurfürst", 2 cards, flagship; 3 wolfship; 3 wargalley, squadron "Van"; '
        "3 wargalley"
    )
    reading = read(file)
    assert (reading.fleet.name, reading.fleet.limit) == ("Nordland Patrol", 900)
    (note,) = reading.notes
    assert "Broadside cannons" in note


def test_an_upgrade_s_number_is_for_all_the_ships_together():
    tree = roster(pick("Cog", "model", 14, pick("Castles", "upgrade", 4, number=2), number=2))
    assert summary(xml(tree)) == "2 cog with castles"


def test_a_roster_s_total_is_checked():
    (note,) = read(xml(roster(pick("Hulk", "model"), points=200))).notes
    assert "total of 200" in note


HULK = pick("Hulk", "model", 150)
ENTITY = '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "Hulk">]><roster name="&a;"/>'


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (xml(roster(HULK, pick("Zeppelin", "model"))), "called “Zeppelin”.*/house class"),
        (xml(roster(HULK, pick("Squadron", "unit", 0, pick("Zeppelin", "model")))), "“Zeppelin”"),
        (json.dumps({"roster": roster(HULK, {"name": "Zeppelin"})}), "“Zeppelin”"),
        (xml(roster(pick("Hulk", "model", 150, pick("Big drum", "upgrade", 20)))), "Big drum"),
        (xml(roster(pick("Cog", "model", 0, pick("Tops", "upgrade"), number=2))), "which of the 2"),
        (xml(roster(pick("Hulk", "model", number=201))), "200 ships at most"),
        (xml(roster(HULK))[:-9], "XML is broken"),
        (ENTITY, "DOCTYPE"),
        (zipped(ENTITY), "DOCTYPE"),
        ('<?xml version="1.0"?><catalogue/>', "not a BattleScribe or New Recruit roster"),
        ("<roster>" + "<forces><force>" * 30 + "</force></forces>" * 30 + "</roster>", "deeply"),
        (zipped("<roster>" + " " * 5 * 2**20 + "</roster>"), "more than 4 MiB"),
        (zipped("<roster>" + "<a/>" * 100_001 + "</roster>"), "too many parts"),
        (zipped("<roster/>", "<roster/>"), "several rosters"),
        ('{"roster": {"forces": [3]}}', "list of objects"),
    ],
    ids=range(15),
)
def test_a_roster_that_cannot_be_read_whole_is_refused(file, cause):
    with pytest.raises(Refusal, match=cause):
        read(file)


def test_a_damaged_roster_is_read_or_refused():
    rng, refused = random.Random(3), 0
    seeds = [each if isinstance(each, bytes) else each.encode() for each in files(EMPIRE)]
    for _ in range(150):
        try:
            read(mutated(rng, rng.choice(seeds)))
        except Refusal:
            refused += 1
    assert 50 < refused < 150


TEXTS = [
    """+++ Nordland Patrol (Man O' War) [475pts] +++

++ Fleet (Empire) [475pts] ++

+ Configuration +

Battle Size: Skirmish (500 Point limit)

+ Men O' War [175pts] +

Greatship [175pts]
. Categories: Men O' War
. Admiral
. Extra Card [25pts]

+ Ships of the Line [300pts] +

Wolfship Squadron [300pts]
. 3x Wolfship [300pts]: 3x Ram

++ Total: [475pts] ++

Created with BattleScribe (https://battlescribe.net)""",
    """+++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Empire
+ TOTAL ARMY POINTS: 475pts
+
+ WARLORD: Char1: Greatship
+ NUMBER OF UNITS: 2
+++++++++++++++++++++++++++++++

Char1: 1x Greatship (175 pts): Warlord, Extra card
3x Wolfship (300 pts)

Created with newrecruit.eu v35.51""",
    """Empire - Nordland Patrol - [475 pts]

# ++ Fleet ++ [475 pts]
## Men O' War [175 pts]
Greatship [175 pts]: Admiral, Extra Card [25 pts], Broadside cannons

## Ships of the Line [300 pts]
Wolfships [300 pts]:
• 3x Wolfship [100 pts]

Exported with New Recruit v36.38, Data Version: v5""",
]


@pytest.mark.parametrize("text", TEXTS, ids=["battlescribe", "tournament", "new recruit"])
def test_a_builder_s_text(text):
    assert summary(text) == "1 greatship, 1 card, flagship; 3 wolfship"
    assert not [note for note in read(text).notes if "total of" in note or " says " in note]

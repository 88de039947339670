"""Random positions with too many ships in too little water."""

from rules.sea.geometry import Pose, toward
from rules.sea.terrain import Chart
from tests.rules.games.ancient.fleet import in_array, merchantman, pirate
from tests.rules.selfplay import deepest_overlap, random_orders
from tests.rules.table import Piece, book_of, island, sea, ship_class

NAME = "ancient"
SIZE = (12, 10)
COAST = [
    {"outline": [(-1, -1), (5, -1), (4, 1.5), (2.5, 0.8), (-1, 3)]},
    {"outline": [(7, 6), (9, 6.5), (8, 8)], "kind": "rocks"},
]


def crowd(random, count=12):
    """The pieces, by code. Half lie on round headings, where ties and flush contacts are."""
    chart = Chart(width=SIZE[0], height=SIZE[1], features=COAST)
    classes = book_of("ancient").classes
    pieces, shapes = {}, []
    while len(pieces) < count:
        kind = random.choice(["trireme", *classes])
        x, y, heading = (round(random.uniform(0, most), 2) for most in (*SIZE, 360))
        if random.random() < 0.5:
            x, y, heading = round(x * 2) / 2, round(y * 2) / 2, random.randrange(0, 360, 45)
        shape = classes[kind].hull.at(Pose(x, y, heading))
        if not deepest_overlap(chart, [*shapes, shape]):
            shapes.append(shape)
            code = f"{'AB'[len(pieces) % 2]}{len(pieces) // 2 + 1}"
            pieces[code] = ship_class(kind)(at=(x, y), heading=heading)
    return pieces


def crowded_sea(pieces, land=COAST):
    return sea("ancient", size=SIZE, land=land, options={"limit": 6}, **pieces)


EVERY_OPTION = dict.fromkeys(
    ("command", "dolphins", "biological", "sailing", "wind_changes", "soldiers"), True
)
WARSHIPS = ["bireme", "trireme", "quadrireme", "quinquereme"]
FITTINGS = {
    "quadrireme": [["bolt-thrower"], ["stone-thrower"]],
    "quinquereme": [["dolphin", "corvus"], ["stone-thrower"]],
    "merchantman": [["cargo"], ["cargo", "dolphin"]],
}


def full_sea(random):
    """Every option, and on each side a formation, a ship with another at her stern, and sails."""
    pieces = {}
    for side, x in (("A", 7), ("B", 17)):
        heading, gap = random.uniform(0, 360), random.choice([0.006, 0.5, 0.99])
        array, kinds = random.choice(["line", "column"]), random.choices(WARSHIPS, k=3)
        middle = toward((x, 6), heading + (90 if array == "line" else 180), -2)
        pair = [random.choice(WARSHIPS), random.choice([*WARSHIPS, "merchantman"])]
        fleet = [
            *in_array(array, kinds, heading, gap, middle).values(),
            *in_array("column", pair, random.uniform(0, 360), 0.006, (x, 14)).values(),
            pirate(at=(x, 18), heading=heading),
            merchantman(at=(x + 2, 19), heading=heading),
        ]
        traits = [*[{"formation": 1}] * 3, {}, {}, {"mast": "up"}, {"soldiers": 10}]
        for number, (piece, its) in enumerate(zip(fleet, traits, strict=True), 1):
            fittings = random.choice(FITTINGS.get(piece.entry["class"], [[]]))
            pieces[f"{side}{number}"] = Piece(piece.entry | {"traits": its, "fittings": fittings})
    options = EVERY_OPTION | {"limit": 6}
    return sea("ancient", size=(24, 22), land=[island(11, 9, 13, 11)], options=options, **pieces)


def fleet_orders(battle, side, random):
    """Random orders, with those for groups and tows that chance alone would seldom give."""
    way = random.choice(["port 90", "starboard 90", "ahead full"])
    group = random.choice([f"line, {way}", f"column, {way}", "line", "column", "kyklos", "break"])
    tow = random.choice([f"tow {side}5", f"tow {side}5, {way}", way, "withdraw", f"tow {side}6"])
    lines = [
        line for line in random_orders(battle, side, random).splitlines() if random.random() < 0.3
    ]
    lines += [f"{side}1-{side}3 {group}"] * (random.random() < 0.6) + [f"{side}4 {tow}"]
    lines += [f"{side}6 {side}7 {way}"] * (random.random() < 0.5)
    return battle.check("\n".join(lines), side).draft

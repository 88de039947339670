"""Random positions with too many ships in too little water."""

from rules.sea.geometry import Pose
from rules.sea.terrain import Chart
from tests.rules.selfplay import deepest_overlap
from tests.rules.table import book_of, sea, ship_class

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

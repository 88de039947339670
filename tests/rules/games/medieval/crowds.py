"""Random medieval positions with too many ships in too little water."""

from rules.sea.geometry import Pose
from rules.sea.terrain import Chart
from tests.rules import selfplay
from tests.rules.games.ancient.crowds import COAST, SIZE
from tests.rules.table import Piece, book_of, sea, ship_class

NAME = "medieval"
TROUBLES = [{}] * 6 + [{"crew": 3}, {"burns_out": 3}, {"founders": 2}, {"lost": {"mast": 10}}]


def crowd(random, count=10):
    book, chart = book_of("medieval"), Chart(width=SIZE[0], height=SIZE[1], features=COAST)
    pieces, shapes = {}, []
    while len(pieces) < count:
        kind, grain = random.choice(["longship", "galley", *book.classes]), random.choice([1, 45])
        at = [random.randrange(side * 2) / 2 for side in SIZE]
        heading = random.randrange(0, 360, grain)
        shapes.append(book.classes[kind].hull.at(Pose(*at, heading)))
        if selfplay.deepest_overlap(chart, shapes):
            shapes.pop()
            continue
        allowed = [each for each in book.fittings if each != "siphon" or len(pieces) < 2]
        traits = {"trouble": random.randrange(len(TROUBLES))}
        pieces["AB"[len(pieces) % 2] + str(len(pieces) // 2 + 1)] = ship_class(kind)(
            at, heading, fittings=random.sample(allowed, 2), traits=traits
        )
    return pieces


def crowded_sea(pieces, land=COAST):
    pieces = {
        code: Piece(piece.entry, TROUBLES[piece.entry["traits"]["trouble"]])
        for code, piece in pieces.items()
    }
    # A wind to the north is its own mirror image. The die that picks a sector on rocks is not.
    land = [each | {"kind": "shoal"} if "kind" in each else each for each in land]
    return sea("medieval", size=SIZE, land=land, options={"limit": 6, "wind": "north"}, **pieces)


def deepest_overlap(chart, shapes):
    """A medieval ship may lie on rocks or a sandbar."""
    land = [feature for feature in chart.features if feature.kind == "land"]
    return selfplay.deepest_overlap(chart.model_copy(update={"features": tuple(land)}), shapes)

"""Random positions in which lines and columns start close to each other and to land."""

from rules.games.trierarch.play.bases import offset, square
from rules.sea.geometry import Pose
from tests.rules.games.trierarch.fleet import TYPES
from tests.rules.selfplay import deepest_overlap, random_orders
from tests.rules.table import island, sea

SIZE = (48, 44)
COAST = [island(20, -5, 28, 5), island(30, 30, 34, 33)]
_GRADES = (0, 0, 0, 0, -2, 3)
_SHAPES = ((1, 1), (2, 1), (3, 1), (1, 3), (2, 2))


def crowd(random, groups=3, **options):
    chart = sea("trierarch", size=SIZE, land=COAST, A1=_flag(2), B1=_flag(9)).table.chart
    pieces, taken = {}, []
    for side in "AB" * groups:
        while True:
            head = Pose(*(random.uniform(6, each - 6) for each in SIZE), random.uniform(0, 360))
            files, ranks = random.choice(_SHAPES)
            poses = [offset(head, -4 * r, 4 * f) for f in range(files) for r in range(ranks)]
            if deepest_overlap(chart, [square(pose) for pose in taken + poses]) < 1e-6:
                break
        taken += poses
        for pose in poses:
            number = sum(code[0] == side for code in pieces) + 1
            unit = random.choice(list(TYPES.values()))
            pieces[f"{side}{number}"] = unit(*pose, random.choice(_GRADES), flag=number == 1)
    return sea("trierarch", size=SIZE, land=COAST, options=options, **pieces)


def _flag(y):
    return TYPES["boats"](2, y, 0, flag=True)


def random_group_orders(battle, side, random):
    """The kit's random orders, with some of them given to runs of units."""
    lines = random_orders(battle, side, random).splitlines()
    random.shuffle(lines)
    last = sum(unit.side == side for unit in battle.table.ships.values())
    for index, text in enumerate(lines):
        code, wording = text.split(" ", 1)
        if random.random() < 0.4:
            lines[index] = (
                f"{code}-{side}{min(int(code[1:]) + random.randint(1, 3), last)} {wording}"
            )
    checked = battle.check("\n".join(lines), side)
    mended = "\n".join(each.suggestion for each in checked.problems)
    final = battle.check(mended, side, checked.draft)
    assert not final.problems, (checked.problems, final.problems)
    return final.draft

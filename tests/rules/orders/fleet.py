"""Two squadrons in open water, for trying the order language on."""

from tests.rules.games.ancient.fleet import trireme
from tests.rules.table import sea

OURS = ("Argo", "L’Orient", "Santa Ana", "Níkē", "", "", "", "")
THEIRS = ("Tanit", "Baal Hammon", "Medea")


def squadrons(ours=OURS, theirs=THEIRS):
    pieces = {
        f"{side}{n}": trireme(at=(x, 3 * n), name=name)
        for side, x, names in (("A", 10, ours), ("B", 30, theirs))
        for n, name in enumerate(names, 1)
    }
    return sea("ancient", **pieces)

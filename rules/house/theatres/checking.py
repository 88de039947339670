"""Whether a war can be fought on a chart, and which of its homes each number of factions takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.campaign.founding import SIDES, standard_designs
from rules.campaign.theatre import Theatre, distances, theatres
from rules.errors import Refusal
from rules.house.theatres.layout import lay_out
from rules.house.theatres.reading import Sketch, read
from rules.words import counted, key, listed, number

LONGEST_TEXT = 12_000
FEWEST_PORTS = 3
# In lanes. Any nearer, and one home would watch the other's harbour (rule 1.3).
HOMES_APART = 2

Distances = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class Survey:
    # Each names its line, if it has one. There is a chart only if there are none.
    faults: Sequence[str] = ()
    theatre: Theatre | None = None
    notes: Sequence[str] = ()


def require_short(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long: a chart's text may have {LONGEST_TEXT:,} characters.")


def survey(text: str) -> Survey:
    require_short(text)
    sketch = read(text)
    if faults := sketch.faults or list(_lacking(sketch)) or list(_unjoined(sketch)):
        return Survey(faults)
    far = {name: distances(tuple(sketch.lanes), name) for name in sketch.places}
    homes = [name for name, site in sketch.places.items() if site.faction]
    if faults := list(_too_near(sketch, homes, far)):
        return Survey(faults)
    taken = {count: _fairest(sketch, homes, count, far) for count in range(2, len(homes) + 1)}
    theatre, notes = lay_out(sketch, taken)
    return Survey((), theatre, [*_uneven(sketch, homes, far), *notes])


def _lacking(sketch: Sketch) -> Iterator[str]:
    standard = {key(word) for name, each in theatres().items() for word in (name, each.title)}
    if not sketch.title:
        yield "Line 1: Begin with a title, such as: Title: The Bitter Sea"
    elif key(sketch.title) in standard:
        yield f"Line {sketch.title_line}: A standard chart has that title. Choose another."
    if not (sketch.places and sketch.lanes):
        yield "List the places under a line that says Places, and then the lanes under Lanes."
        return
    positions, factions = dict[object, str](), dict[str, str]()
    for name, site in sketch.places.items():
        if (other := positions.setdefault(site.at, name)) != name:
            yield f"Line {site.line}: {name} has the same position as {other}."
        if key(name) in standard_designs():
            yield f"Line {site.line}: {name} is a class of ship. Choose another name."
        if site.faction and (other := factions.setdefault(key(site.faction), name)) != name:
            yield f"Line {site.line}: {site.faction} already has a home, at {other}."
        elif site.faction and len(factions) > len(SIDES):
            yield f"Line {site.line}: A chart may have {len(SIDES)} homes."
    if sum(bool(site.faction) for site in sketch.places.values()) < 2:
        yield f"Mark 2 to {len(SIDES)} places as homes, such as: Rhodes: home at 9, 2"
    ports = sum(bool(site.worth and not site.faction) for site in sketch.places.values())
    if ports < FEWEST_PORTS:
        yield f"It needs {FEWEST_PORTS} ports to fight over besides the homes, and has {ports}."


def _unjoined(sketch: Sketch) -> Iterator[str]:
    lanes, ends = tuple(sketch.lanes), {end for lane in sketch.lanes for end in lane}
    groups = [distances(lanes, name) if name in ends else {name: 0} for name in sketch.places]
    main = max(groups, key=len)
    for name, site in sketch.places.items():
        if name not in ends:
            yield f"Line {site.line}: No lane goes to {name}."
        elif name not in main:
            yield f"Line {site.line}: No lanes lead from {next(iter(main))} to {name}."


def _too_near(sketch: Sketch, homes: Sequence[str], far: Distances) -> Iterator[str]:
    for one, other in combinations(homes, 2):
        if far[one][other] < HOMES_APART:
            line = sketch.lanes.get((one, other)) or sketch.lanes[other, one]
            yield (
                f"Line {line}: The homes {one} and {other} are {counted(far[one][other], 'lane')} "
                f"apart, and must be at least {HOMES_APART}. Put a port or a sea area between them."
            )


def _shares(sketch: Sketch, homes: Sequence[str], far: Distances) -> dict[str, float]:
    """The worth of the ports that each home is nearest to. Those that tie divide it."""
    shares = dict.fromkeys(homes, 0.0)
    for name, site in sketch.places.items():
        least = min(far[home][name] for home in homes)
        nearest = [home for home in homes if far[home][name] == least]
        for home in nearest if least else ():
            shares[home] += site.worth / len(nearest)
    return shares


def _fairest(sketch: Sketch, homes: Sequence[str], count: int, far: Distances) -> tuple[str, ...]:
    def unfairness(taken: tuple[str, ...]) -> tuple[float, int]:
        shares = _shares(sketch, taken, far).values()
        apart = min(far[one][other] for one, other in combinations(taken, 2))
        return round(max(shares) - min(shares)), -apart

    return min(combinations(homes, count), key=unfairness)


def _uneven(sketch: Sketch, homes: Sequence[str], far: Distances) -> Iterator[str]:
    shares = _shares(sketch, homes, far)
    if max(shares.values()) - min(shares.values()) >= 2:
        each = listed([f"{home} {number(share)}" for home, share in shares.items()])
        yield f"The homes are unevenly placed. The ports nearest to each are worth: {each}."

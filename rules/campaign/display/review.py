"""A look back over a whole war: its laurels by season, its decisive battle, its famous ships."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.campaign.book import Book
from rules.campaign.display.news import Chapter, lost_in, verdict
from rules.campaign.play.season import all_named, named
from rules.campaign.state import Battle, Board, Faction, Vessel, War
from rules.events import Event
from rules.game import Side
from rules.words import counted, listed

_MOST_FAMOUS, _MOST_DEALINGS = 3, 4
# The best worth telling first.
_DEALINGS = ("betrayal", "alliance", "cession", "gift", "pact ends", "truce")


@dataclass(frozen=True)
class Dealing:
    season: int
    kind: str
    text: str


@dataclass(frozen=True)
class Decisive:
    battle: Battle
    text: str
    # Roughly the laurels that it was worth, with a ship as one.
    worth: int


def standings(chapters: Sequence[Chapter]) -> list[dict[Side, int]]:
    """The laurels of those at war as each season closed, from before the first."""
    closed = [b for a, b in pairwise(chapters) if b.board.season > a.board.season]
    return [{s: c.board.laurels[s] for s in c.board.at_war} for c in (chapters[0], *closed)]


def lead(seasons: Sequence[dict[Side, int]]) -> str:
    """Such as "{A} in seasons 1 to 3, then {B} in season 4". A leader is passed, not equalled."""
    runs: list[tuple[Side, int, int]] = []
    for season, laurels in enumerate(seasons):
        best, *level = [side for side in laurels if laurels[side] == max(laurels.values())]
        if runs and runs[-1][0] in (best, *level):
            runs[-1] = *runs[-1][:2], season
        elif not level:
            runs.append((best, season, season))
    told = [
        f"{named(side)} in " + (f"seasons {first} to {last}" if last > first else f"season {first}")
        for side, first, last in runs
    ]
    return ", then ".join(told[-3:])


def tie_break(book: Book, board: Board) -> str:
    """Why a faction that is level with the winner has not won."""
    winner = board.result.winner if board.result else None
    if not winner or board.held(winner, book) >= book.mastery:
        return ""
    level = [s for s in board.at_war if s != winner and board.laurels[s] == board.laurels[winner]]
    by_ports = all(board.held(side, book) < board.held(winner, book) for side in level)
    edge = "ports that are worth more" if by_ports else "as much in ports and the stronger fleet"
    return f"Level with {all_named(level)}, {named(winner)} has {edge}." if level else ""


def decisive(book: Book, chapters: Sequence[Chapter]) -> Decisive | None:
    """Of the battles that the war's winner won, or else of all, the one that was worth most."""
    end = chapters[-1].board
    champion = end.result.winner if end.result else None
    found = []
    for chapter in chapters:
        if not (report := chapter.report):
            continue
        battle = chapter.board.battles[report.battle - 1]
        if not (won := battle.victors):
            continue
        beaten = [side for side in battle.ships if side not in won]
        ships = sum(len(n) for side in beaten for n in lost_in(chapter, report, side).values())
        gains = [f"cost the beaten {counted(ships, 'ship')}"] if ships else []
        port = battle.site[0] if not battle.site[1:] else ""
        owners = {c.board.season: c.board.owners.get(port) for c in reversed(chapters)}
        kept = 0
        while owners.get(battle.season + kept + 1) in won:
            kept += 1
        if earned := kept * book.contested.get(port, 0):
            held = "saved" if owners[battle.season] in won else "won"
            gains.append(f"{held} a port that went on to be worth {counted(earned, 'laurel')}")
        text = f"in season {battle.season}, {verdict(battle)}."
        text += f" That {listed(gains)}." if gains else ""
        found.append(Decisive(battle, text, ships + earned))
    return max(found, key=lambda each: (champion in each.battle.victors, each.worth), default=None)


def dealings(events: Iterable[Event]) -> Iterator[Dealing]:
    """The acts of politics among them."""
    for event in events:
        facts, kind, text = event.outcome, event.kind, event.text.rstrip(".")
        if kind == "betrayal":
            text = f"{named(str(facts['by']))} betrays {named(str(facts['to']))}"
        elif kind == "pact ends":
            text = text.replace("The ", "the ", 1)
        elif kind == "pact":
            kind = str(facts["pact"])
        elif facts.get("cause") == "ceded":
            kind = "cession"
        if kind in _DEALINGS:
            yield Dealing(int(str(facts["season"])), kind, text)


def politics(chapters: Sequence[Chapter]) -> str:
    """The chief of the war's public dealings, in the order that they happened."""
    every = list(dealings(event for chapter in chapters for event in chapter.events))
    chief = sorted(every, key=lambda each: _DEALINGS.index(each.kind))[:_MOST_DEALINGS]
    told = [f"{each.text} (season {each.season})" for each in every if each in chief]
    if more := len(every) - len(told):
        told.append(f"and {more} more")
    return "; ".join(told)


def famous(war: War) -> list[str]:
    """Those with most victories, then most battles and flags. One for a faction, while any has."""
    ships = [(f.side, ship) for f in war.factions.values() for ship in (*f.ships, *f.lost)]
    ranked = sorted((each for each in ships if any(_deeds(each[1]))), key=lambda s: _fame(s[1]))
    best = {side: (side, ship) for side, ship in ranked}
    chosen = sorted(best.values(), key=lambda each: _fame(each[1]), reverse=True)
    chosen += [each for each in reversed(ranked) if each not in chosen]
    return [_career(side, ship) for side, ship in chosen[:_MOST_FAMOUS]]


def _entries(ship: Vessel, *starts: str) -> list[str]:
    return [line for line in ship.history if line.partition(": ")[2].startswith(starts)]


def _deeds(ship: Vessel) -> tuple[int, int, int]:
    """Her victories, her battles, and the times that she changed hands."""
    battles = _entries(ship, "beat ", "drew with ", "lost to ", "sunk ")
    return len(_entries(ship, "beat ")), len(battles), len(_entries(ship, "taken by "))


def _fame(ship: Vessel) -> int:
    won, fought, taken = _deeds(ship)
    return 3 * won + fought + 2 * taken


def _career(side: Side, ship: Vessel) -> str:
    won, fought, taken = _deeds(ship)
    deeds = [f"won {counted(won, 'battle')}" if won else f"fought {counted(fought, 'battle')}"]
    deeds = deeds if fought else []
    if taken:
        deeds.append(f"changed hands {({1: 'once', 2: 'twice'}).get(taken, f'{taken} times')}")
    for line in _entries(ship, "sunk "):
        season, _, fate = line.partition(": ")
        deeds.append(f"was {fate.rstrip('.')} in {season.lower()}")
    return f"{ship.name}, {ship.design} of {named(side)}, {listed(deeds)}."


def voyages(
    book: Book, before: Sequence[Faction], after: Sequence[Faction], told: Sequence[str]
) -> Iterator[tuple[Side, tuple[str, ...]]]:
    """Each ship's faction and track in a season's sailing, of which `told` has the events."""
    theatre = book.theatre
    starts = {
        (faction.side, ship.name): squadron.at
        for faction in before
        for squadron in faction.squadrons.values()
        for ship in squadron.ships
    }
    for squadron in (each for faction in after for each in faction.squadrons.values()):
        side, end = squadron.side, squadron.at
        log = " ".join(line for line in told if line.startswith(f"{squadron.code} "))
        # A ship that was launched or taken this season has no start.
        for start in filter(None, (starts.get((side, ship.name)) for ship in squadron.ships)):
            ways = theatre.neighbours(start)
            via = [way for way in ways if f"from {start} to {end}, by way of {way}." in log]
            yield side, (start, *([*via, end] if via else theatre.route(start, end)))

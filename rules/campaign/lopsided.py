"""The likely cost of a lopsided meeting, which its sides may accept in place of a battle."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.battle.state import Fate
from rules.campaign.battles import Fortune, Report, vessels
from rules.campaign.book import Book
from rules.campaign.campaign_service import service_of
from rules.campaign.state import Battle, War, strength
from rules.game import Side
from rules.words import counted, listed

# The turn that ends the offer, since the first blow can fall in it.
LAPSES = 2
_MOST_NAMED = 5
_LOSSES: tuple[Fate, ...] = ("sunk", "taken")


@dataclass(frozen=True)
class Cost:
    report: Report
    # What becomes of each faction, in words that follow its name. The victors are first.
    fates: dict[Side, str]


def likely_cost(war: War, book: Book, battle: Battle) -> Cost | None:
    """Rule 4.5. It reads only the ships that take part, which everybody knows."""
    ships = vessels(war, battle)
    fleets = {
        letter: sorted(
            (ship for code, ship in ships.items() if code[0] == letter),
            key=lambda ship: -ship.strength(book),
        )
        for letter in battle.sides
    }
    power = {letter: strength(fleet, book) for letter, fleet in fleets.items()}
    weak, strong = sorted(power, key=power.__getitem__)
    if power[strong] < service_of(book.ruleset).lopsided * power[weak]:
        return None
    away = round(len(fleets[weak]) / book.figures.meeting.gets_away)
    fates: dict[str, Fate] = {ship.name: "withdrawn" for ship in fleets[weak][:away]}
    for n, ship in enumerate(fleets[weak][away:]):
        fates[ship.name] = "taken" if n % 2 else "sunk"
    toll = power[weak] ** 2 / (2 * power[strong])
    for ship in reversed(fleets[strong]):
        if (toll := toll - ship.strength(book)) >= 0:
            fates[ship.name] = "sunk"
    report = Report(
        battle=battle.number,
        winner=battle.sides[strong],
        how="by agreement",
        ships={s.name: Fortune(fate=fates.get(s.name), wear=s.wear) for s in ships.values()},
    )
    told = {
        side: _tell(battle.ships[side], fates, letter == strong)
        for letter in (strong, weak)
        for side in battle.teams[letter]
    }
    return Cost(report, told)


def _tell(ships: list[str], fates: Mapping[str, Fate], wins: bool) -> str:
    def some(fate: Fate) -> str:
        names = [name for name in ships if fates.get(name) == fate]
        return counted(len(names), "ship") if names[_MOST_NAMED:] else listed(names)

    lost = [f"{names} ({fate})" for fate in _LOSSES if (names := some(fate))]
    text = f"loses {', '.join(lost) or 'no ship'}"
    if wins:
        return f"wins, and {text}"
    return f"{text}, and gets away with {saved}" if (saved := some("withdrawn")) else text

"""Making a campaign: its book, its factions and their first fleets."""

import re
from typing import Any

from rules.campaign import battles
from rules.campaign.book import Book, Design, standard_figures
from rules.campaign.building import christen
from rules.campaign.campaign_service import service_of
from rules.campaign.season import named
from rules.campaign.state import Battle, Board, Faction, Vessel, War, tally
from rules.campaign.theatre import theatres
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import fleet_rules_of
from rules.game import LobbySummary, Opening, Side
from rules.words import choose, counted

SIDES = "ABCDEF"
USUAL_FACTIONS = 3
USUAL_SEASONS = 8
LONGEST_WAR = 24


def found(
    edition: Edition,
    chart: str | None = None,
    factions: int = USUAL_FACTIONS,
    seasons: int = USUAL_SEASONS,
    options: str = "",
) -> Opening[Book, War]:
    """Make a new campaign's book and starting state. `options` are those of its battles."""
    if not 2 <= factions <= len(SIDES):
        raise Refusal(f"A campaign has 2 to {len(SIDES)} factions, not {factions}.")
    if not 1 <= seasons <= LONGEST_WAR:
        raise Refusal(f"A campaign lasts 1 to {LONGEST_WAR} seasons, not {seasons}.")
    charts = theatres()
    titled = {each.title: each for each in charts.values()}
    theatre = titled.get(chart or "") or choose("chart", chart or next(iter(charts)), charts)
    figures, game_book = standard_figures(), edition.book()
    if not re.search(r"limit|(?<![\w=:.])\d", options, re.IGNORECASE):
        options = f"{options} limit={figures.battle_turns}".strip()
    homes = dict(zip(SIDES, theatre.homes[factions], strict=False))
    designs = _designs(edition.game, game_book)
    navies = service_of(edition.game).navies(game_book)
    book = Book(
        figures=figures,
        theatre=theatre,
        seasons=seasons,
        homes=homes,
        ruleset=edition.game,
        battle_book=game_book.model_dump_json(),
        battle_options=options,
        designs=designs,
        navies={
            side: tuple(name for name in designs if designs[name].kind in navies[n % len(navies)])
            for n, side in enumerate(homes)
        },
    )
    board = Board(
        owners={home: side for side, home in homes.items()}, laurels=dict.fromkeys(homes, 0)
    )
    war = War(board=board, factions={side: _faction(side, book) for side in homes})
    summary = LobbySummary(
        title=theatre.title,
        story=theatre.story,
        sides=book.names,
        forces={side: _forces(faction, book) for side, faction in war.factions.items()},
        options=f"{rulesets()[edition.game].title}, {counted(seasons, 'season')}. "
        f"Battles: {_rehearse(war, book)}",
        house_rules=not edition.is_standard,
    )
    return Opening(summary, book, war)


def _forces(faction: Faction, book: Book) -> str:
    text = f"{tally(ship.design for ship in faction.ships)} at {book.homes[faction.side]}"
    if laurels := book.handicap(faction.side):
        text += f". It is badly placed, so gets {counted(laurels, 'laurel')} a season"
    return text


def _designs(game: str, game_book: Any) -> dict[str, Design]:
    service, fleet_rules = service_of(game), fleet_rules_of(game, game_book)
    classes = [kind for navy in service.navies(game_book) for kind in navy]
    designs = {}
    for name, (kind, *fittings) in ({k: (k,) for k in classes} | dict(service.fitted)).items():
        ship = Listed(name=name, kind=kind, fittings=tuple(fittings))
        try:
            fleet_rules.launch(ship)
        except Refusal:
            # House rules may have taken her fittings away.
            continue
        price = max(1, round(fleet_rules.cost(ship) * service.gold_per_point))
        designs[name] = Design(kind=kind, fittings=ship.fittings, price=price)
    return designs


def _faction(side: Side, book: Book) -> Faction:
    faction, home = Faction(side=side, gold=book.figures.gold.start), book.homes[side]
    navy = book.navies[side]
    ships: list[Vessel] = []
    wanted = [name for name in service_of(book.ruleset).first_fleet if name in navy]
    for design in wanted or [*navy] * 6:
        if book.designs[design].price <= faction.gold and len(ships) < book.figures.most_ships:
            faction.gold -= book.designs[design].price
            ships.append(christen(faction, design, book))
            ships[-1].history.append(f"In the first fleet of {named(side)}.")
    if not ships:
        raise Refusal(f"By these house rules, {book.names[side]} cannot afford a single ship.")
    faction.form(home, ships)
    return faction


def _rehearse(war: War, book: Book) -> str:
    """Lay one table now, so that a bad option is refused at once. Returns them in words."""
    ships = {side: [ship.name for ship in war.factions[side].ships] for side in "AB"}
    trial = Battle(number=0, season=1, places=dict.fromkeys("AB", book.homes["A"]), ships=ships)
    return battles.opening(war, book, trial).summary.options

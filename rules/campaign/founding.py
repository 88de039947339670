"""Making a campaign: its book, its factions and their first fleets."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from rules.campaign import battles, naming
from rules.campaign.book import Book, Design, standard_figures
from rules.campaign.campaign_service import service_of
from rules.campaign.play.building import christen, over_quota
from rules.campaign.play.season import named
from rules.campaign.state import Battle, Board, Faction, Outfit, Vessel, War, tally
from rules.campaign.theatre import Theatre, theatres
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.spelling import Spellings, points_text
from rules.game import LobbySummary, Opening, Side
from rules.model import Frozen
from rules.words import capital, choose, counted, key, listed, plural

SIDES = "ABCDEF"
USUAL_FACTIONS = 3
USUAL_SEASONS = 8
LONGEST_WAR = 24


class Entrant(Frozen):
    """What a player asks for their faction. Whatever is left out stays as it was."""

    name: str = ""
    race: str = ""
    fleet: FleetList | None = None


def find_chart(typed: str | None, own: Mapping[str, Theatre]) -> Theatre:
    """One of the standard charts or of a server's `own`, by its name or title."""
    charts = {**theatres(), **own}
    titled = {key(each.title).removeprefix("the"): each for each in charts.values()}
    titled |= {key(name): each for name, each in theatres().items()}
    titled |= {key(each.title): each for each in charts.values()}
    return titled.get(key(typed or "")) or choose("chart", typed or next(iter(charts)), charts)


def usual_factions(theatre: Theatre) -> int:
    return min(USUAL_FACTIONS, max(theatre.homes))


def found(
    edition: Edition,
    chart: Theatre | str | None = None,
    factions: int | None = None,
    seasons: int = USUAL_SEASONS,
    options: str = "",
) -> Opening[Book, War]:
    """Make a new campaign's book and starting state. `options` are those of its battles."""
    theatre = chart if isinstance(chart, Theatre) else find_chart(chart, {})
    factions = usual_factions(theatre) if factions is None else factions
    if not 2 <= factions <= len(SIDES):
        raise Refusal(f"A campaign has 2 to {len(SIDES)} factions, not {factions}.")
    if not 1 <= seasons <= LONGEST_WAR:
        raise Refusal(f"A campaign lasts 1 to {LONGEST_WAR} seasons, not {seasons}.")
    if factions not in theatre.homes:
        most = max(theatre.homes)
        raise Refusal(f"{theatre.title} has homes for {most} factions, not {factions}.")
    figures, game_book = standard_figures(), edition.book()
    if not re.search(r"limit|(?<![\w=:.])\d", options, re.IGNORECASE):
        options = f"{options} limit={figures.battle_turns}".strip()
    homes = dict(zip(SIDES, theatre.homes[factions], strict=False))
    book = Book(
        figures=figures,
        theatre=theatre,
        seasons=seasons,
        homes=homes,
        ruleset=edition.game,
        battle_book=game_book.model_dump_json(),
        battle_options=options,
        designs=_designs(edition.game, game_book),
        navies={},
        quotas=True,
    )
    classes = _keys(book.designs)
    if clash := next((place for place in theatre.places if key(place) in classes), None):
        raise Refusal(f"{theatre.title} has a place called {clash}, which is a class of ship here.")
    book = _with_races(book, {}, {})
    board = Board(
        owners={home: side for side, home in homes.items()}, laurels=dict.fromkeys(homes, 0)
    )
    war = War(board=board, factions={side: _faction(side, book) for side in homes})
    return _opening(book, war, not edition.is_standard)


def enter(
    opening: Opening[Book, War], side: Side, entrant: Entrant | None, manned: Collection[Side]
) -> Opening[Book, War]:
    """Make a faction its player's own, or with no entrant as it would be for the computer.

    Factions that are not `manned` make way, and take the races that are left.
    """
    old, war = opening.book, opening.state.copied()
    kept = {*manned, side} if entrant else set(manned) - {side}
    races = {each: race for each, race in races_in(old).items() if each in kept}
    given = {each: name for each, name in old.given_names.items() if each in kept}
    if entrant and (race := _race(old, entrant)):
        races[side] = race
    if entrant and entrant.name:
        given[side] = naming.a_name(entrant.name)
    book = _with_races(old, races, given)
    for other, name in book.names.items():
        if other != side and side in given and key(name) == key(given[side]):
            raise Refusal(f"Faction {other} is called {name}. Choose another name.")
        if other != side and side in given and key(book.homes[other]) == key(given[side]):
            raise Refusal(f"{book.homes[other]} is the home of {name}. Choose another name.")
    for each in book.homes:
        if each not in kept or book.navies[each] != old.navies[each]:
            war.factions[each] = _faction(each, book)
    if entrant and entrant.fleet:
        war.factions[side] = _brought(side, book, entrant.fleet)
    return _opening(book, war, opening.summary.house_rules)


def home_for(book: Book, entrant: Entrant, manned: Collection[Side]) -> Side | None:
    """The free faction whose home the chart names for the entrant's race, if there is one."""
    race, spelt, places = _race(book, entrant), _spelt(book), book.theatre.places
    named = (side for side, home in book.homes.items() if spelt.get(places[home].faction) == race)
    return next((side for side in named if side not in manned), None)


def races_of(ruleset: str, game_book: Any) -> list[str]:
    return [race for race in service_of(ruleset).navies(game_book) if race]


def races_in(book: Book) -> dict[Side, str]:
    """Each faction's race, which is "" in a game that has none."""
    navies = service_of(book.ruleset).navies(book.game_book())
    return {
        side: next(race for race in navies if book.designs[designs[0]].kind in navies[race])
        for side, designs in book.navies.items()
    }


def _spelt(book: Book) -> Spellings:
    races = races_of(book.ruleset, book.game_book())
    plurals = {race: (race.removesuffix("f") + "ves", race + "s") for race in races}
    return Spellings(
        "race", {r: (*also, *(f"the {w}" for w in (r, *also))) for r, also in plurals.items()}
    )


def _race(book: Book, entrant: Entrant) -> str:
    """The one that is named, or else that of the fleet."""
    navies = service_of(book.ruleset).navies(book.game_book())
    if entrant.race:
        return _spelt(book).choose(entrant.race)
    kinds = {ship.kind for ship in entrant.fleet.ships[:1]} if entrant.fleet else set()
    return next((race for race, classes in navies.items() if kinds & {*classes}), "")


def _with_races(book: Book, chosen: Mapping[Side, str], given: Mapping[Side, str]) -> Book:
    """The others take the race that their home is named for, or else the one that is rarest."""
    service, races, spelt = service_of(book.ruleset), dict(chosen), _spelt(book)
    navies = service.navies(book.game_book())
    charted = {side: book.theatre.places[home].faction for side, home in book.homes.items()}
    for side, name in charted.items():
        if side not in races and (race := spelt.get(name)) and race not in races.values():
            races[side] = race
    for side in book.homes:
        races.setdefault(side, min(navies, key=list(races.values()).count))
    # Nobody who joins later takes a player's name from them.
    same = {side for side, race in races_in(book).items() if chosen.get(side) == race}
    names = {side: name for side, name in book.realms.items() if side in same} | dict(given)
    for side in sorted(races.keys() - names.keys(), key=lambda s: (s not in chosen, s)):
        race = races[side]
        name = service.realm(race) if race and spelt.get(charted[side]) != race else charted[side]
        names[side] = naming.numbered(name, names.values()) if race else name
    built = {
        side: tuple(name for name, each in book.designs.items() if each.kind in navies[races[side]])
        for side in book.homes
    }
    realms = {side: name for side, name in names.items() if side not in given}
    return book.model_copy(update={"navies": built, "realms": realms, "given_names": dict(given)})


def _opening(book: Book, war: War, house_rules: bool) -> Opening[Book, War]:
    summary = LobbySummary(
        title=book.theatre.title,
        story=book.theatre.story,
        sides=book.names,
        forces={side: _forces(faction, book) for side, faction in war.factions.items()},
        options=f"{rulesets()[book.ruleset].title}, {counted(book.seasons, 'season')}. "
        f"Battles: {_rehearse(war, book, 'AB')}",
        house_rules=house_rules,
    )
    return Opening(summary, book, war)


def _forces(faction: Faction, book: Book) -> str:
    """Anyone can work out a usual first fleet. One that is brought is a secret (rule 1.3)."""
    side, race = faction.side, races_in(book)[faction.side]
    usual = faction == _faction(side, book)
    ships = tally(ship.design for ship in faction.ships) if usual else "a fleet of its own"
    text = f"{race} ships: {ships}" if race else ships
    text += f" at {book.homes[side]}"
    if laurels := book.handicap(side):
        text += f". It is badly placed, so gets {counted(laurels, 'laurel')} a season"
    return capital(text)


def _designs(game: str, game_book: Any) -> dict[str, Design]:
    service, fleet_rules = service_of(game), fleet_rules_of(game, game_book)
    classes = [kind for navy in service.navies(game_book).values() for kind in navy]
    designs = {}
    for name, (kind, *fittings) in ({k: (k,) for k in classes} | dict(service.fitted)).items():
        ship = Listed(name=name, kind=kind, fittings=tuple(fittings))
        try:
            fleet_rules.launch(ship)
        except Refusal:
            # House rules may have taken her fittings away.
            continue
        price = service.gold(fleet_rules.cost(ship))
        designs[name] = Design(kind=kind, fittings=ship.fittings, price=price)
    return designs


def _keys(designs: Collection[str]) -> set[str]:
    return {key(word) for name in designs for word in (name, plural(name))}


@cache
def standard_designs() -> set[str]:
    """The keys of what can be built in any standard game. No place may be called so."""
    return _keys([name for game in rulesets() for name in _designs(game, Edition(game).book())])


def _faction(side: Side, book: Book) -> Faction:
    faction, navy = Faction(side=side, gold=book.figures.gold.start), book.navies[side]
    ships: list[Vessel] = []
    wanted = [name for name in service_of(book.ruleset).first_fleet if name in navy]
    for design in wanted or [*navy] * 6:
        room = len(ships) < book.figures.most_ships and not over_quota(book, ships, design)
        if book.designs[design].price <= faction.gold and room:
            faction.gold -= book.designs[design].price
            ships.append(christen(faction, design, book))
    if not ships:
        raise Refusal(f"By these house rules, {book.names[side]} cannot afford a single ship.")
    return _mustered(faction, ships, book)


def _mustered(faction: Faction, ships: list[Vessel], book: Book) -> Faction:
    for ship in ships:
        ship.history.append(f"In the first fleet of {named(faction.side)}.")
    faction.form(book.homes[faction.side], ships)
    return faction


def starting_gold(book: Book) -> str:
    gold = book.figures.gold.start
    return f"{gold} gold (about {points_text(gold // service_of(book.ruleset).gold_per_point)})"


def _brought(side: Side, book: Book, fleet: FleetList) -> Faction:
    """A saved fleet, bought with the starting gold."""
    if faults := _faults(side, book, fleet):
        raise Refusal(f"“{fleet.name}” cannot be your first fleet. {' '.join(faults[:3])}")
    ships = [_vessel(book, ship) for ship in fleet.ships]
    gold, cost = book.figures.gold.start, sum(ship.price(book) for ship in ships)
    if cost > gold:
        prices = dict.fromkeys(f"{ship.design} {ship.price(book)}" for ship in ships)
        raise Refusal(
            f"“{fleet.name}” costs {cost} gold, and a faction starts with {starting_gold(book)}. "
            f"Each costs: {listed(list(prices))}."
        )
    faction = Faction(side=side, gold=gold - cost)
    for ship, paper in zip(ships, fleet.ships, strict=True):
        with suppress(Refusal):
            taken = [*faction.christened, *naming.fixed_names(book)]
            ship.name = naming.for_orders(naming.plain(paper.name), taken)
            faction.christened.append(ship.name)
    # She keeps her name if orders can use it.
    for ship in ships:
        ship.name = ship.name or christen(faction, ship.design, book).name
    _mustered(faction, ships, book)
    # Her gear may need an option that this war's battles have switched off.
    other = _faction(next(each for each in book.homes if each != side), book)
    board = Board(owners={}, laurels={})
    _rehearse(
        War(board=board, factions={side: faction, other.side: other}), book, side + other.side
    )
    return faction


def _faults(side: Side, book: Book, fleet: FleetList) -> list[str]:
    fleet_rules, most = fleet_rules_of(book.ruleset, book.game_book()), book.figures.most_ships
    if fleet.game != book.ruleset:
        return [f"It is a fleet for {fleet.game}, not {book.ruleset}."]
    if not 0 < len(fleet.ships) <= most:
        return [f"It has {counted(len(fleet.ships), 'ship')}, and a faction has 1 to {most}."]
    if faults := list(filter(None, map(fleet_rules.fault, fleet.ships))):
        return faults
    race = races_in(book)[side]
    faults = [
        f"{race + ' yards' if race else 'The yards'} do not build the {ship.kind}."
        if ship.kind not in book.navies[side]
        else fleet_rules.quota(ship, fleet.ships)
        for ship in fleet.ships
    ]
    return list(dict.fromkeys(filter(None, faults)))


def _vessel(book: Book, ship: Listed) -> Vessel:
    """Of the design that is most like her. Ranks and squadrons are given afresh in each battle."""
    alike = (
        name
        for name, each in book.designs.items()
        if each.kind == ship.kind and {*each.fittings} <= {*ship.fittings}
    )
    name = max(alike, key=lambda name: len(book.designs[name].fittings))
    design, cost = book.designs[name], fleet_rules_of(book.ruleset, book.game_book()).cost(ship)
    outfit = Outfit(
        fittings=tuple(each for each in ship.fittings if each not in design.fittings),
        traits={trait: n for trait, n in ship.traits.items() if isinstance(n, int)},
        gold=service_of(book.ruleset).gold(cost) - design.price,
    )
    return Vessel(name="", design=name, outfit=outfit if outfit != Outfit() else None)


def _rehearse(war: War, book: Book, sides: str) -> str:
    """Lay one table now, so that a bad option is refused at once. Returns them in words."""
    ships = {side: [ship.name for ship in war.factions[side].ships] for side in sides}
    trial = Battle(number=0, season=1, places=dict.fromkeys(sides, book.homes["A"]), ships=ships)
    return battles.opening(war, book, trial).summary.options

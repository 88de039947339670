"""Set up a battle from a campaign's ships, and turn its end into a report for the campaign."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from rules.battle.pitched.setup import pitch
from rules.battle.state import Fate, Ship
from rules.campaign.book import Book
from rules.campaign.campaign_service import Wear, service_of
from rules.campaign.state import Battle, Vessel, War
from rules.catalogue import rulesets
from rules.dice.dice import Dice
from rules.dice.sources import Seeded, admirals_stream
from rules.fleets.fleet import FleetList
from rules.game import Opening, Side
from rules.model import Frozen

How = Literal["by post", "by the computer", "on a table", "by agreement"]


class Fortune(Frozen):
    # None: she was still on the table at the end.
    fate: Fate | None = None
    wear: Wear = Wear()


class Report(Frozen):
    """How a battle ended, however it was fought."""

    battle: int
    # A faction. None is a draw.
    winner: Side | None
    how: How
    ships: dict[str, Fortune]


def _muster(battle: Battle) -> Iterator[tuple[str, Side, str]]:
    """Each ship's code on the table, her faction and her name."""
    for letter, team in battle.teams.items():
        ships = ((side, name) for side in team for name in battle.ships[side])
        yield from ((f"{letter}{n}", *ship) for n, ship in enumerate(ships, 1))


def commands(battle: Battle) -> dict[str, Side]:
    """The faction of each ship, by her code on the table."""
    return {code: side for code, side, _ in _muster(battle)}


def vessels(war: War, battle: Battle) -> dict[str, Vessel]:
    """The ships that fight, by their codes on the table."""
    ships = {(s, ship.name): ship for s in battle.places for ship in war.factions[s].ships}
    return {code: ships[side, name] for code, side, name in _muster(battle)}


def opening(war: War, book: Book, battle: Battle) -> Opening[Any, Any]:
    """The starting state of a campaign battle, with each ship's damage and experience."""
    service, game_book, ships = service_of(book.ruleset), book.game_book(), vessels(war, battle)
    fleets = {
        letter: FleetList(
            game=book.ruleset,
            name=" and ".join(book.names[side] for side in team),
            ships=tuple(ship.on_paper(book) for code, ship in ships.items() if code[0] == letter),
        )
        for letter, team in battle.teams.items()
    }
    ashore = len(battle.site) == 1 and book.theatre.places[battle.site[0]].port
    kinds = ("coast", "islands") if ashore else ("open", "islands")
    laid = pitch(
        rulesets()[book.ruleset],
        game_book,
        fleets,
        book.battle_options,
        kinds[battle.seed % 3 == 0],
        battle.seed,
        title=battle.title,
        story=f"{book.theatre.title}, season {battle.season}. Losses and damage carry over, and "
        "a beaten ship that has not withdrawn may be run down.",
    )
    for code, ship in ships.items():
        service.embark(laid.state.table.ships[code], ship.wear, ship.grade(book), game_book)
    return laid


def report(
    war: War, book: Book, battle: Battle, ships: Iterable[Ship], winner: Side | None, how: How
) -> Report:
    """Make a battle's report from the ships as it left them. `winner` is a side of the table."""
    service, coded, fortunes = service_of(book.ruleset), vessels(war, battle), {}
    for ship in ships:
        if was := coded.get(ship.code):
            beaten = winner not in (None, ship.code[0])
            wear = service.survey(ship, was.wear, was.grade(book), beaten, book.game_book())
            sunk = wear is None or ship.fate == "sunk"
            fortunes[was.name] = Fortune(fate="sunk" if sunk else ship.fate, wear=wear or Wear())
    faction = battle.sides[winner] if winner else None
    return Report(battle=battle.number, winner=faction, how=how, ships=fortunes)


def fight_out(war: War, book: Book, battle: Battle, secret: str) -> Report:
    """The whole battle, played by the game's own admiral on both sides."""
    game, laid = rulesets()[book.ruleset], opening(war, book, battle)
    state, secret, step = laid.state, f"{secret}/{battle.number}", 0
    dice = Dice(Seeded(secret, step, {}))
    while (result := game.result(state)) is None:
        state, orders, step = game.open(state, laid.book, dice)[0], {}, step + 1
        for side, units in game.owes(state).items():
            view = game.view(state, laid.book, side)
            text = game.suggest(view, units, stream=admirals_stream(secret, step, side))
            orders[side] = game.check(view, units, "", text).draft
        dice = Dice(Seeded(secret, step, orders))
        state = game.resolve(state, orders, laid.book, dice)[0]
    return report(war, book, battle, state.table.ships.values(), result.winner, "by the computer")

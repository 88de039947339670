"""Build a battle's opening state from a scenario and the options being played."""

from rules.battle.scenario import Entry, Scenario
from rules.battle.state import SideSecrets, State
from rules.errors import Refusal
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.play.command import appoint
from rules.games.ancient.play.formations import array_of, form
from rules.games.ancient.ship import Galley, Sea
from rules.words import listed


def muster(scenario: Scenario, options: AncientOptions, book: Book) -> State[Sea]:
    entries = {code: entry for code, _, entry in scenario.entries()}
    table = Sea(
        title=scenario.title,
        chart=scenario.chart,
        fleets=scenario.sides(),
        ships={c: launch(c, side, entry, options, book) for c, side, entry in scenario.entries()},
        limit=options.limit,
        options=options,
    )
    kept = {}
    for side in table.fleets:
        fleet = table.in_play(side)
        if options.command:
            appoint(fleet, book)
        if options.formations:
            _draw_up(table, fleet, entries, book)
        soldiers = {ship.code: _soldiers(ship, entries[ship.code], book) for ship in fleet}
        kept[side] = SideSecrets(
            hidden_crew={c: n for c, n in soldiers.items() if n and options.soldiers}
        )
    return State[Sea](table=table, kept=kept)


def launch(code: str, side: Side, entry: Entry, options: AncientOptions, book: Book) -> Galley:
    name = book.class_name(entry.kind)
    kind = book.classes[name]
    asked = [book.fitting_name(each) for each in entry.fittings]
    _require_room(entry.name, name, asked, book)
    needs = {each: book.fittings[each].option for each in asked}
    fittings = tuple(
        each for each, option in needs.items() if not option or getattr(options, option)
    )
    return Galley(
        code=code,
        name=entry.name,
        side=side,
        kind=name,
        hull=kind.hull,
        points=kind.points + sum(book.fittings[each].points for each in fittings),
        fittings=fittings,
        rank=entry.rank if options.command else None,
        pose=entry.pose,
        crew=kind.crew,
        mast_up=options.sailing
        and (kind.mast == "fixed" or (kind.mast == "lowers" and entry.traits.get("mast") == "up")),
    )


def _require_room(ship: str, kind: str, fittings: list[str], book: Book) -> None:
    for fitting in fittings:
        if kind not in (allowed := book.fittings[fitting].classes):
            raise Refusal(
                f"{ship} is a {kind}: only a {listed(allowed, 'or')} may carry a {fitting}."
            )
    if len(heavy := [each for each in fittings if book.fittings[each].heavy]) > 1:
        raise Refusal(f"{ship} has room for one of {listed(heavy)}, not more.")


def _soldiers(ship: Galley, entry: Entry, book: Book) -> int:
    soldiers, most = int(entry.traits.get("soldiers", 0)), book.classes[ship.kind].hides
    if soldiers > most:
        raise Refusal(f"{ship.name} is a {ship.kind}, and can hide {most or 'no'} soldiers.")
    return soldiers


def _draw_up(table: Sea, fleet: list[Galley], entries: dict[str, Entry], book: Book) -> None:
    labels = {ship.code: entries[ship.code].traits.get("formation") for ship in fleet}
    for label in dict.fromkeys(filter(None, labels.values())):
        ships = [ship for ship in fleet if labels[ship.code] == label]
        if not (array := array_of(ships, book.formation.gap)):
            raise Refusal(f"The ships of formation {label} stand in neither line nor column.")
        form(table, array, ships)

"""The end phase: admirals, debris, fires, repairs, stragglers and prizes."""

from rules.criticals import ironclad
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.damage import clear_wreckage, ignite, sink
from rules.games.manowar.ship import Sea, Warship, WarTurn
from rules.games.manowar.verbs import (
    ALWAYS_SCUTTLE,
    FLAG,
    REPAIR_GUNS,
    SINK,
    STANDING_PRIZE,
    STANDING_REPAIR,
)
from rules.sea.geometry import within


def rescue_admirals(turn: WarTurn) -> None:
    for side in turn.table.sequence:
        if not (wreck := turn.table.adrift(side)):
            continue
        ship = min(turn.table.crewed(side), key=wreck.range_to, default=None)
        if ship and within(ship.range_to(wreck), turn.book.end.rescue_reach):
            rescue(turn, ship, wreck)


def rescue(turn: WarTurn, ship: Warship, wreck: Warship) -> None:
    ship.admiral, wreck.admiral = True, False
    text = "{ship} rescues the admiral from the wreckage of {target}."
    turn.tell("rescue", "9.2", text, ship, wreck, weight=Weight.HARM)


def clear_debris(turn: WarTurn) -> None:
    for wreck in turn.table.ships.values():
        if wreck.wreckage and not turn.book.end.debris:
            _clear_at_once(turn, wreck)
        if not wreck.wreckage or wreck.fate_turn == turn.table.turn:
            continue
        dice = turn.dice.about(f"{wreck.code} wreckage")
        result = procedures.debris(Inputs(), turn.book, dice)
        drowned = result.cleared and wreck.admiral
        text = (
            f"The wreckage of {{ship}} {'goes down' if result.cleared else 'floats on'}: {{dice}}."
        )
        if drowned:
            text += " The admiral is lost with it."
        weight = Weight.HARM if drowned else Weight.DETAIL
        turn.tell("debris", "9.3", text, wreck, weight=weight, dice=dice, outcome=result)
        if result.cleared:
            clear_wreckage(wreck)


def _clear_at_once(turn: WarTurn, wreck: Warship) -> None:
    text, weight = "The wreckage of {ship} goes down.", Weight.DETAIL
    if wreck.admiral:
        text, weight = f"{text} The admiral is lost with it.", Weight.HARM
    turn.tell("debris", "9.3", text, wreck, weight=weight)
    clear_wreckage(wreck)


def burn(turn: WarTurn, ship: Warship) -> None:
    """A fire that spreads in this phase is not rolled for until the next."""
    template = ship.template(turn.book)
    fire = procedures.Burning(bonus=ship.bonus(turn.book, "blaze"))
    for place in ship.fires:
        name = template.locations[place].name
        dice = turn.dice.about(f"{ship.code} {name}")
        result = procedures.blaze(fire, turn.book, dice)
        fuel = [other for other in template.neighbours(place) if other not in ship.fires]
        news, weight = "It burns on", Weight.MINOR
        if result.fire == "out":
            news, ship.fires = "It goes out", tuple(each for each in ship.fires if each != place)
        elif result.fire == "spreads" and fuel:
            reached = dice.pick(fuel, "fire spreads")
            location = template.locations[reached]
            whole = ship.damage[reached] < location.boxes
            ship.mark(reached, whole)
            ignite(ship, reached)
            news, weight = f"It spreads to her {location.name}", Weight.HARM
            if whole:
                news += ", damaging it"
        text = f"Fire in {{ship}}'s {name}: {{dice}}. {news}."
        turn.tell("blaze", "6.7", text, ship, weight=weight, dice=dice, outcome=result)


def repair(turn: WarTurn, ship: Warship) -> None:
    template = ship.template(turn.book)
    places = [i for i, lost in enumerate(ship.damage) if lost and i not in ship.fires]
    if not template.dwarf or not ship.crewed or not places:
        return
    guns_first = turn.orders.verb(ship.code, STANDING_REPAIR) is REPAIR_GUNS

    def urgency(place: int) -> tuple[bool, bool, bool]:
        location = template.locations[place]
        guns, engines = bool(location.battery), bool(location.drive) or location.disables == "steam"
        return guns and guns_first, engines, guns

    place, dice = max(places, key=urgency), turn.dice.about(f"{ship.code} repairs")
    result = procedures.repair(Inputs(), turn.book, dice)
    ship.mark(place, -result.repaired)
    text = f"{{ship}} {'repairs' if result.repaired else 'fails to repair'} her "
    text += f"{template.locations[place].name}: {{dice}}."
    weight = Weight.MINOR if result.repaired else Weight.DETAIL
    turn.tell("repair", "9.5", text, ship, weight=weight, dice=dice, outcome=result)


def tend_works(turn: WarTurn, ship: Warship) -> None:
    if ship.works.jammed and ship.crewed:
        dice = turn.dice.about(f"{ship.code} steering")
        result = ironclad.free_steering(Inputs(), turn.book.criticals, dice)
        ship.works.jammed = not result.freed
        text = f"{{ship}} works at her helm: {{dice}}. {result.tell()}"
        turn.tell("steering", "6.10", text, ship, dice=dice, outcome=result)
    if ship.works.sinks_on == turn.table.turn:
        sink(turn, ship, "6.10", "sinks, torn open by her boiler")


def shift_flags(turn: WarTurn) -> None:
    for ship in turn.table.in_play():
        if ship.crew and ship.squadron and not ship.leads and turn.orders.get(ship.code, FLAG):
            for other in turn.table.unit(ship):
                other.leads = other is ship
            turn.tell("flag", "3.4", "{ship} becomes flagship of her squadron.", ship)


def scuttle_prizes(turn: WarTurn) -> None:
    table, orders = turn.table, turn.orders
    ordered = {orders.target(code, SINK) for code in table.ships}
    for prize in table.on_table():
        standing = orders.verb(prize.captor, STANDING_PRIZE) is ALWAYS_SCUTTLE
        if not prize.prize_crew or not (standing or prize.code in ordered):
            continue
        boats = (s for s in table.foes(prize) if s.crew < s.complement(turn.book))
        scuttle(turn, prize, next(filter(prize.touches, boats), None))


def scuttle(turn: WarTurn, prize: Warship, home: Warship | None) -> None:
    """`home` takes off her prize crew."""
    news = "Her prize crew is lost"
    if home:
        home.crew += prize.prize_crew
        news = f"Her prize crew boards {{{home.code}}}"
    sink(turn, prize, "9.6", f"is scuttled. {news}")


def straggles(table: Sea, book: Book, ship: Warship) -> bool:
    """Whether her move waits for the end phase. One that a critical has cost her is simply lost."""
    return not table.in_formation(ship, book) and not {"panic", "no-move"} & set(ship.shocks)

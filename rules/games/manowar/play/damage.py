"""Apply damage to a ship, in a battle or on a damage sheet: holes, criticals, crew and sinking."""

from collections.abc import Sequence

from rules.criticals import ironclad
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.batteries import guns_left
from rules.games.manowar.play.hits import Hit, Toll, Volley
from rules.games.manowar.ship import Sea, Warship, WarTurn
from rules.words import listed


def keel_of(ship: Warship, book: Book) -> procedures.Keel:
    """Her inputs to a roll against her waterline."""
    return procedures.Keel(
        target=ship.kind,
        holes=ship.holes,
        extra_boxes=ship.bonus(book, "waterline"),
        bonus=ship.bonus(book, "waterline_save"),
    )


def waterline_news(ship: Warship, book: Book, holes: int) -> str:
    if not holes:
        return "Her hull holds."
    whole = ship.waterline(book)
    return f"Holed: {min(whole, ship.holes + holes)} of {whole} waterline boxes gone."


def hole(turn: WarTurn, ship: Warship, boxes: int) -> None:
    """Fill boxes below her waterline, and sink her if that is all of them."""
    whole = ship.waterline(turn.book)
    ship.holes = min(whole, ship.holes + boxes)
    if ship.holes == whole and ship.on_table:
        sink(turn, ship, "6.8", "sinks")


def sink(turn: WarTurn, ship: Warship, rule: str, how: str) -> None:
    turn.table.lose(ship, "sunk")
    ship.wreckage, ship.fires, ship.prize_crew, ship.captor = True, (), 0, ""
    text = f"{{ship}} {how}."
    if ship.admiral:
        text += " Her admiral clings to the wreckage."
    turn.tell("sink", rule, text, ship, weight=Weight.LOSS)
    pass_flag(turn, ship)


def pass_flag(turn: WarTurn, ship: Warship) -> None:
    """If a ship that has left her squadron was its flagship, the next ship takes over."""
    if ship.leads:
        ship.leads = False
        if ship.squadron and (survivors := turn.table.unit(ship)):
            survivors[0].leads = True
            text = "{ship} takes over from {target} as flagship of her squadron."
            turn.tell("flag", "3.3", text, survivors[0], ship)


def lose_crew(turn: WarTurn, ship: Warship, count: int) -> None:
    """Take crew from whoever holds her. With none left she is empty."""
    if not count or not (ship.crew or ship.prize_crew):
        return
    whose = "prize crew" if ship.prize_crew else "crew"
    ship.crew, ship.prize_crew = max(0, ship.crew - count), max(0, ship.prize_crew - count)
    if not ship.crew and not ship.prize_crew:
        text = f"{{ship}} has no {whose} left."
        if ship.admiral:
            text += " Her admiral is lost."
        ship.fate, ship.fate_turn, ship.captor, ship.admiral, ship.way = None, None, "", False, 0
        ship.shocks = ()
        turn.tell("empty", "8.6", text, ship, weight=Weight.LOSS)
        pass_flag(turn, ship)


def send_crew(turn: WarTurn, ship: Warship, friend: Warship, count: int) -> None:
    """Move crew to a friend. An admiral goes with the last of them."""
    friend.crew += count
    if count == ship.crew and ship.admiral:
        ship.admiral, friend.admiral = False, True
    lose_crew(turn, ship, count)
    if friend.squadron:
        turn.table.flagship(friend).leads = True


def take_prize(turn: WarTurn, ship: Warship, prize: Warship) -> None:
    """Put one of a ship's crew aboard an empty enemy."""
    turn.table.lose(prize, "taken")
    prize.prize_crew, prize.captor = 1, ship.code
    lose_crew(turn, ship, 1)


def take_volley(
    turn: WarTurn, ship: Warship, volley: Volley, toll: Toll, hits: Sequence[Hit]
) -> None:
    """Mark a volley's damage and fires, and roll its criticals for as long as she is afloat."""
    locations = volley.target.locations
    ship.damage = toll.damage
    hole(turn, ship, toll.holes)
    kindled = [place for place in volley.kindled(hits) if place not in ship.fires]
    if kindled and ship.on_table:
        for place in kindled:
            ignite(ship, place)
        text = f"{{ship}} is set on fire: her {listed([locations[i].name for i in kindled])}."
        turn.tell("alight", "5.11", text, ship, weight=Weight.HARM)
    for hit in hits:
        if hit.place is None or not ship.on_table:
            continue
        if hit.result == "damaged":
            lose_hands_in(turn, ship, hit.place)
        if hit.result == "critical" or (hit.result == "damaged" and locations[hit.place].critical):
            take_critical(turn, ship, hit.place)


def lose_hands_in(turn: WarTurn, ship: Warship, place: int) -> None:
    """Take the crew that go with a box of this location, if any do."""
    location = ship.template(turn.book).locations[place]
    if location.crew and (ship.crew or ship.prize_crew):
        text = f"{{ship}} loses {location.crew} crew with her {location.name}."
        turn.tell("casualties", "6.11", text, ship, weight=Weight.HARM)
        lose_crew(turn, ship, location.crew)


def clear_wreckage(ship: Warship) -> None:
    """An admiral who clings to it is lost too."""
    ship.wreckage = ship.admiral = False


def as_ironclad(table: Sea, book: Book, ship: Warship) -> ironclad.Steamer | None:
    """Her inputs to the ironclad critical table, or None if she uses the game's own table."""
    template = ship.template(book)
    if table.variants.criticals != "ironclad" or "steam" not in template.drives:
        return None
    return ironclad.Steamer(shafts=max(1, template.shafts - ship.works.shafts_broken))


def ignite(ship: Warship, place: int) -> None:
    ship.fires = tuple(sorted({*ship.fires, place}))


def take_critical(turn: WarTurn, ship: Warship, place: int) -> None:
    """Roll a critical hit on a location, and apply it."""
    template = ship.template(turn.book)
    if steamer := as_ironclad(turn.table, turn.book, ship):
        _take_ironclad_critical(turn, ship, place, steamer)
        return
    dice = turn.dice.about(f"{ship.code} takes a critical")
    hit = procedures.critical(Inputs(), turn.book, dice)
    news = waterline_news(ship, turn.book, hit.waterline) if hit.waterline else hit.tell()
    text = f"Critical hit on {{ship}}'s {template.locations[place].name}: {{dice}}. {news}"
    turn.tell("critical", "6.5", text, ship, weight=Weight.HARM, dice=dice, outcome=hit)
    match hit.effect:
        case "panic" | "no-move" | "no-fire":
            ship.shocks = tuple(sorted({*ship.shocks, hit.effect}))
        case "crew":
            lose_crew(turn, ship, 1)
        case "fire":
            ignite(ship, place)
        case "magazine":
            sink(turn, ship, "6.5", "blows up and sinks")
        case _:
            hole(turn, ship, hit.waterline)


def _take_ironclad_critical(
    turn: WarTurn, ship: Warship, place: int, steamer: ironclad.Steamer
) -> None:
    template, works = ship.template(turn.book), ship.works
    location = template.locations[place]
    dice = turn.dice.about(f"{ship.code} takes a critical")
    hit = ironclad.critical(steamer, turn.book.criticals, dice)
    text = f"Critical hit on {{ship}}'s {location.name}: {{dice}}. {hit.tell()}"
    turn.tell("critical", "6.10", text, ship, weight=Weight.HARM, dice=dice, outcome=hit)
    if hit.hit == "gun":
        works.burst += tuple(guns_left(ship, turn.book))[:1]
    if hit.falls:
        works.slews, works.masked = hit.falls, tuple(sorted({*works.masked, hit.falls}))
    works.shafts_broken = min(template.shafts, works.shafts_broken + (hit.hit == "shaft"))
    works.jammed |= hit.hit == "steering"
    works.bridge_hit |= hit.hit == "bridge"
    works.no_steam |= hit.hit == "boiler"
    if hit.sinks_in:
        last = turn.table.turn + hit.sinks_in
        works.sinks_on = min(last, works.sinks_on or last)
    if hit.fire:
        ignite(ship, place)
    lose_crew(turn, ship, hit.crew)

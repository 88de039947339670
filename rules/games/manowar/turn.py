"""The sequence of play: cards, initiative, the activation of each unit, and the end phase."""

from collections.abc import Sequence
from itertools import zip_longest

from rules.battle.bounds import play_bounds
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.game import Side
from rules.games.manowar.captains.activations import Activations
from rules.games.manowar.movement import move, sheer_off
from rules.games.manowar.play import end_phase, honours, lasting_orders, procedures
from rules.games.manowar.play.boarding import board, pass_crew
from rules.games.manowar.play.firing import fire
from rules.games.manowar.play.ramming import collide
from rules.games.manowar.play.second_move import keeps_a_move
from rules.games.manowar.ship import Warship, WarTurn
from rules.sea.wind import compass_point
from rules.words import listed, number

_POINT = 45


def open_turn(turn: WarTurn) -> None:
    deal_cards(turn)
    roll_initiative(turn)


def play(turn: WarTurn) -> None:
    play_bounds(turn, _play_and_judge_bound, _end_turn)
    lasting_orders.carry_over(turn)


def _play_and_judge_bound(turn: WarTurn, side: Side) -> None:
    play_bound(turn, side)
    honours.judge_wipeout(turn)


def deal_cards(turn: WarTurn) -> None:
    book = turn.book
    for ship in turn.table.in_play():
        if not ship.cards_due:
            continue
        dice = turn.dice.about(f"{ship.code} draws")
        for _ in range(ship.cards_due):
            hand = procedures.HeldCards.model_validate(
                {book.cards[c].kind: True for c in ship.cards}
            )
            ship.cards += (procedures.draw_card(hand, book, dice).card,)
        ship.cards_due, ship.crew = 0, ship.crew + ship.bonus(book, "crew")
        cards = [f"“{card}” ({book.cards[card].does})" for card in ship.cards]
        text = f"{{ship}} draws {listed(cards)}."
        turn.tell("cards", "1.7", text, ship, dice=dice)


def roll_initiative(turn: WarTurn) -> None:
    table, dice = turn.table, turn.dice.about(f"turn {turn.table.turn}")
    result = procedures.initiative(Inputs(), turn.book, dice)
    table.sequence = (result.first, *(side for side in table.fleets if side != result.first))
    shift = {"steady": 0, "clockwise": _POINT, "anticlockwise": -_POINT}[result.wind]
    table.wind = (table.wind + shift) % 360
    wind = f"The tie shifts the wind {result.wind}: it blows" if shift else "The wind blows"
    text = f"Initiative, A then B: {{dice}}. {{{result.first}}} acts first. "
    text += f"{wind} to the {compass_point(table.wind)}."
    turn.tell("initiative", "2.2", text, weight=Weight.HEADLINE, dice=dice, outcome=result)


def play_bound(turn: WarTurn, side: Side) -> None:
    """Activate each of a side's units in turn."""
    table = turn.table
    sides: Sequence[Side] = [side]
    if table.variants.activation == "squadrons":
        # The two bounds are dealt together, so the second has nothing left to do.
        sides = table.sequence if side == table.sequence[0] else []
    plans = [Activations(turn.view(each), turn.orders) for each in sides]
    for units in zip_longest(*(plan.units for plan in plans), fillvalue=list[Warship]()):
        for plan, unit in zip(plans, units, strict=True):
            activate(turn, [ship for ship in unit if ship.crewed], plan)
            plan.finish(unit)


def activate(turn: WarTurn, unit: Sequence[Warship], plan: Activations) -> None:
    """One unit moves, rams, fires and boards, in that order, and then makes any second moves."""
    table, book = turn.table, turn.book
    shocks = {ship.code: ship.shocks for ship in unit}
    for ship in unit:
        ship.way = 0
        ship.straggling = end_phase.straggles(table, book, ship)
        ship.split = keeps_a_move(turn.view(ship.side), ship, turn.orders)
    voyages = [(ship, move(turn, ship, plan)) for ship in unit if not ship.straggling]
    for ship in unit:
        _recover(turn, ship)
    acting = [s for s in unit if s.crewed and "panic" not in shocks[s.code]]
    fighting = [ship for ship in acting if _keeps_formation(turn, ship)]
    for ship, voyage in voyages:
        if voyage and ship.crewed:
            collide(turn, ship, voyage)
    for ship in fighting:
        if ship.crewed and "no-fire" not in shocks[ship.code]:
            fire(turn, ship)
    for ship in acting:
        if ship.crewed and ship in fighting:
            board(turn, ship)
        if ship.crewed:
            pass_crew(turn, ship)
    for ship in unit:
        sheer_off(turn, ship)


def _recover(turn: WarTurn, ship: Warship) -> None:
    if ship.shocks and ship.crewed:
        barred = [shock.removeprefix("no-") for shock in ship.shocks]
        what = "do anything" if "panic" in barred else listed(barred, "or")
        turn.tell(
            "shaken", "6.5", f"{{ship}} is shaken by a critical hit, and cannot {what}.", ship
        )
    ship.shocks = ()


def _keeps_formation(turn: WarTurn, ship: Warship) -> bool:
    if turn.table.in_formation(ship, turn.book):
        return True
    flagship = turn.table.flagship(ship)
    text = f"{{ship}} is {number(ship.range_to(flagship), 2)} inches from {{target}}, "
    text += "out of formation: she cannot fire, ram or board."
    turn.tell("formation", "3.1", text, ship, flagship)
    return False


def _end_turn(turn: WarTurn) -> None:
    table = turn.table
    end_phase.rescue_admirals(turn)
    end_phase.clear_debris(turn)
    for ship in table.on_table():
        end_phase.burn(turn, ship)
        end_phase.repair(turn, ship)
        end_phase.tend_works(turn, ship)
    for side in table.sequence:
        for ship in table.crewed(side):
            if ship.straggling and (voyage := move(turn, ship)) and ship.crewed:
                collide(turn, ship, voyage)
    for ship in table.ships.values():
        ship.straggling = False
    end_phase.shift_flags(turn)
    end_phase.scuttle_prizes(turn)
    honours.judge(turn)

"""The wind, rolled as each turn opens."""

from collections.abc import Callable
from typing import Literal

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.game import Side
from rules.games.ancient.book import Book, Change, Wind
from rules.games.ancient.ship import AncientTurn, Sea
from rules.games.ancient.verbs import STANDING_WIND, WINDS
from rules.orders.order import Orders
from rules.sea.geometry import bearing
from rules.sea.wind import HEADINGS, compass_point


class Weather(Outcome):
    wind: Wind

    def tell(self) -> str:
        if self.wind == "choice":
            return "A player chooses the wind."
        return "There is no wind." if self.wind == "calm" else f"It blows to the {self.wind}."


@procedure("ancient.wind", "14.1", "source")
def wind(_: Inputs, book: Book, dice: Dice) -> Weather:
    """Where the wind blows to."""
    return Weather(wind=dice.table(book.wind.direction, "wind"))


class Shift(Outcome):
    change: Change

    def tell(self) -> str:
        told = {"none": "holds", "shifts": "shifts: roll for its direction", "dies": "dies"}
        return f"The wind {told[self.change]}."


@procedure("ancient.wind-change", "14.3", "source")
def wind_change(_: Inputs, book: Book, dice: Dice) -> Shift:
    """Whether the wind holds for another turn."""
    return Shift(change=dice.table(book.wind.change, "wind change"))


class Chooser(Outcome):
    side: Literal["A", "B"]

    def tell(self) -> str:
        return f"Side {self.side} chooses the wind."


@procedure("ancient.wind-choice", "14.2", "reading")
def wind_choice(_: Inputs, book: Book, dice: Dice) -> Chooser:
    """Which side chooses the wind."""
    sides: list[tuple[int, Literal["A", "B"]]] = [(1, "A"), (4, "B")]
    return Chooser(side=dice.table(sides, "who chooses"))


def blowing(table: Sea) -> str:
    if table.wind is None:
        return "There is no wind."
    return f"The wind blows to the {compass_point(table.wind)}."


def roll_wind(turn: AncientTurn, standing: Callable[[Side], Orders]) -> None:
    table, book, dice = turn.table, turn.book, turn.dice.about("weather")
    rule, chosen = "14.1", ""
    change: Change = "shifts"
    if table.turn == 1 and table.options.wind != "roll":
        table.wind, change = HEADINGS.get(table.options.wind), "none"
    elif table.wind is not None and table.options.wind_changes:
        rule, change = "14.3", wind_change(Inputs(), book, dice).change
    elif table.wind is not None:
        change = "none"
    if change == "dies":
        table.wind = None
    elif change == "shifts":
        rolled = wind(Inputs(), book, dice).wind
        table.wind = HEADINGS.get(rolled)
        if rolled == "choice":
            side = wind_choice(Inputs(), book, dice).side
            table.wind = _choice(table, side, standing(side))
            chosen = f" It is the choice of {{{side}}}."
    shown = ": {dice}" if dice.rolls else ""
    text = f"{blowing(table).removesuffix('.')}{shown}.{chosen}"
    turn.tell("wind", rule, text, weight=Weight.HEADLINE, dice=dice)


def _choice(table: Sea, side: Side, standing: Orders) -> float:
    """A standing order's; else toward its own edge for a convoy, or toward the enemy."""
    fleet = table.in_play(side)
    for ship in fleet:
        if verb := standing.verb(ship.code, STANDING_WIND):
            return HEADINGS[WINDS[verb]]
    if any("cargo" in ship.fittings for ship in fleet):
        return HEADINGS[table.fleets[side].edge]
    nearest = min(table.enemies(fleet[0]), key=fleet[0].range_to)
    return HEADINGS[
        compass_point(round(bearing(fleet[0].pose.point, nearest.pose.point) / 90) * 90)
    ]

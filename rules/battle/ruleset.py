"""A naval battle as a `Game`. A rule set fills in what is its own."""

import tomllib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Generic

from rules.battle.scenario import Options, Scenario, scenarios_of
from rules.battle.scene import Figure, Plan, Scene
from rules.battle.state import BookT, Kept, State, TableT, View
from rules.battle.turn import FATES, Turn
from rules.battle.victory import give_up
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.procedure import Procedure
from rules.events import Event
from rules.game import Billing, Checked, Opening, Result, Side
from rules.orders.draft import Clerk
from rules.orders.errors import Illegal, Unable
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders
from rules.orders.parse import parse_orders
from rules.sea.terrain import is_land
from rules.words import choose, counted, listed, number


@dataclass
class Foresight:
    """What a side can expect of its orders, without dice or the enemy's secrets."""

    plans: list[Plan] = field(default_factory=list)
    # By ship.
    outlook: dict[str, list[str]] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)

    def expect(self, code: str, text: str) -> None:
        self.outlook.setdefault(code, []).append(text)

    def warn(self, code: str, text: str) -> None:
        self.warnings.setdefault(code, []).append(text)


class Ruleset(ABC, Generic[TableT, BookT]):
    name: str
    title: str
    version: int
    # The unit of distance: short, singular and plural.
    unit: tuple[str, str, str]
    default_scenario: str
    language: Language
    # For the help: how the game is won, in a few sentences.
    gist: str
    # Sample orders for the help, each with what it does.
    examples: Sequence[tuple[str, str]]
    procedures: Mapping[str, Procedure[Any, BookT, Any]]
    book_type: type[BookT]
    state_type: type[State[TableT]]
    options_type: type[Options] = Options

    @abstractmethod
    def muster(self, scenario: Scenario, options: Any, book: BookT) -> State[TableT]:
        """Set both fleets on the table."""

    @abstractmethod
    def vet(self, view: View[TableT, BookT], order: Order) -> None:
        """Raise `Illegal` if this game's rules forbid an order."""

    @abstractmethod
    def play(self, turn: Turn[TableT, BookT]) -> None:
        """The sequence of play."""

    @abstractmethod
    def foresee(self, view: View[TableT, BookT], orders: Orders) -> Foresight: ...

    @abstractmethod
    def admiral(self, view: View[TableT, BookT], units: Sequence[str]) -> Orders: ...

    @abstractmethod
    def score(self, view: View[TableT, BookT], side: Side) -> float: ...

    @abstractmethod
    def standing(self, view: View[TableT, BookT], side: Side) -> str:
        """How near a side is to defeat."""

    @abstractmethod
    def figure(self, view: View[TableT, BookT], code: str) -> Figure: ...

    @abstractmethod
    def condition(self, view: View[TableT, BookT], code: str) -> str:
        """A ship's line in the roster."""

    @abstractmethod
    def sheet(self, view: View[TableT, BookT], code: str) -> list[str]:
        """What else a player needs to know of one ship."""

    def dress(self, view: View[TableT, BookT], scene: Scene) -> Scene:
        """Add what this game shows on the map besides its ships."""
        return scene

    @property
    def scenarios(self) -> dict[str, Scenario]:
        return scenarios_of(f"rules.{self.name}")

    def read(self, file: str) -> str:
        return files(f"rules.{self.name}").joinpath(file).read_text(encoding="utf-8")

    def standard_book(self) -> BookT:
        return self.book_type.model_validate(tomllib.loads(self.read("book.toml")))

    def set_up(self, scenario: str | None, options: str) -> Opening[BookT, State[TableT]]:
        by_title = {each.title: each for each in self.scenarios.values()}
        if scenario in by_title:
            chosen = by_title[scenario]
        else:
            chosen = choose("scenario", scenario or self.default_scenario, self.scenarios)
        settings = read_inputs(self.options_type, options, "option", chosen.options)
        book = self.standard_book()
        state = self.muster(chosen, settings, book)
        billing = Billing(
            title=chosen.title,
            story=chosen.story,
            sides={side: muster.name for side, muster in chosen.fleets.items()},
            forces={side: _forces(state.table, side) for side in chosen.fleets},
            options=settings.tell(),
        )
        return Opening(billing, book, state)

    def open(
        self, state: State[TableT], book: BookT, dice: Dice
    ) -> tuple[State[TableT], list[Event]]:
        return state, []

    def owes(self, state: State[TableT]) -> dict[Side, list[str]]:
        if state.table.result:
            return {}
        return {side: self.units(state, side) for side in state.table.fleets}

    def units(self, state: State[TableT], side: Side) -> list[str]:
        return [ship.code for ship in state.table.in_play(side)]

    def view(self, state: State[TableT], book: BookT, side: Side | None) -> View[TableT, BookT]:
        return View(state.table, book, side, state.kept[side] if side else Kept())

    def orders(self, view: View[TableT, BookT], *texts: str) -> Orders:
        """A side's orders in force: these stored texts, over those carried on."""
        names = Names(view.table.names(), view.side)
        parsed = (parse_orders(text, self.language, names) for text in (view.kept.orders, *texts))
        return Orders(order for orders in parsed for order in orders.all())

    def check(
        self, view: View[TableT, BookT], units: Sequence[str], draft: str, text: str
    ) -> Checked:
        def vet(order: Order) -> None:
            _vet_for_any_game(view, units, order)
            self.vet(view, order)

        names = Names(view.table.names(), view.side, units)
        return Clerk(self.language, names, vet, self.orders(view)).amend(draft, text)

    def suggest(self, view: View[TableT, BookT], units: Sequence[str]) -> str:
        return str(self.admiral(view, units))

    def resolve(
        self, state: State[TableT], orders: Mapping[Side, str], book: BookT, dice: Dice
    ) -> tuple[State[TableT], list[Event]]:
        given = (self.orders(self.view(state, book, s), orders.get(s, "")) for s in state.kept)
        in_force = Orders(order for each in given for order in each.all())
        turn = Turn(state.table.copied(), book, dict(state.kept), in_force, dice)
        self.play(turn)
        turn.table.turn += 1
        return self.state_type(table=turn.table, kept=turn.kept), turn.events

    def concede(self, state: State[TableT], side: Side) -> tuple[State[TableT], list[Event]]:
        table = state.table.copied()
        event = give_up(table, side, "concedes")
        return self.state_type(table=table, kept=state.kept), [event]

    def turns_played(self, state: State[TableT]) -> int:
        return state.table.turn - 1

    def result(self, state: State[TableT]) -> Result | None:
        return state.table.result

    def distance(self, amount: float) -> str:
        return counted(round(amount, 2), *self.unit[1:])


def _forces(table: TableT, side: Side) -> str:
    ships = table.in_play(side)
    kinds = Counter(ship.kind for ship in ships)
    fleet = listed([counted(n, kind, _plural(kind)) for kind, n in kinds.items()])
    return f"{fleet} ({number(sum(ship.points for ship in ships))} points)"


def _plural(kind: str) -> str:
    return kind.removesuffix("man") + "men" if kind.endswith("man") else kind + "s"


def _vet_for_any_game(view: View[TableT, BookT], units: Sequence[str], order: Order) -> None:
    table = view.table
    ship = table.ships[order.ship]
    if ship.side != view.side:
        raise Illegal(f"{ship.code} is an enemy ship. Yours are on side {view.side}.")
    if ship.fate:
        raise Unable(f"{ship.code} {FATES[ship.fate]}.")
    if ship.code not in units:
        raise Unable(f"{ship.code} is commanded by a team-mate.")
    for clause in order.clauses:
        if clause.target:
            _vet_target(table, order, clause.target, "friend" in clause.verb.takes)
        if clause.point and not table.chart.holds(clause.point):
            size = f"{number(table.chart.width)},{number(table.chart.height)}"
            raise Illegal(f"That point is off the table, which runs from 0,0 to {size}.")
        if clause.point and is_land(table.chart, clause.point):
            raise Illegal("That point is on land.")


def _vet_target(table: TableT, order: Order, code: str, friend: bool) -> None:
    ship, target = table.ships[order.ship], table.ships[code]
    if target is ship:
        raise Unable(f"{code} cannot be her own target.")
    if (target.side == ship.side) != friend:
        why = f"{code} is an enemy ship" if friend else f"{code} is on your own side"
    elif target.fate:
        why = f"{code} {FATES[target.fate]}"
    else:
        return
    fitting = [s for s in table.in_play() if s is not ship and (s.side == ship.side) == friend]
    nearest = min(fitting, key=ship.range_to, default=None)
    raise Illegal(f"{why}.", str(order).removesuffix(code) + nearest.code if nearest else "")

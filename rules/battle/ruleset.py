"""A naval battle as a `Game`. A rule set fills in what is its own."""

import tomllib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from typing import Any, Generic

from rules.battle.deployment import orders as deploying
from rules.battle.deployment import step
from rules.battle.deployment.deployer import Deployer
from rules.battle.deployment.zones import zones_of
from rules.battle.display.card import Card
from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Figure, Scene
from rules.battle.legality import vet_command, vet_for_any_game
from rules.battle.play.victory import give_up
from rules.battle.scenario import Options, Scenario, scenarios_of
from rules.battle.ship_names import fit_for_orders
from rules.battle.state import BookT, SideSecrets, State, TableT, View
from rules.battle.turn import Turn
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.procedure import Procedure
from rules.events import Event
from rules.game import Checked, LobbySummary, Opening, Problem, Result, Side
from rules.orders.budget import Budget
from rules.orders.draft import OrderChecker
from rules.orders.errors import Illegal, OrderError
from rules.orders.language import Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders
from rules.orders.parse import parse_line, parse_orders
from rules.sea.geometry import as_told
from rules.words import choose, counted, listed, number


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
    deployer: Deployer[TableT, BookT]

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
    def foresee(self, view: View[TableT, BookT], orders: Orders) -> Outlook: ...

    @abstractmethod
    def admiral(self, view: View[TableT, BookT], units: Sequence[str]) -> Orders: ...

    @abstractmethod
    def score(self, view: View[TableT, BookT], side: Side) -> float: ...

    @abstractmethod
    def standing(self, view: View[TableT, BookT], side: Side) -> str:
        """How near a side is to defeat."""

    @abstractmethod
    def terms(self, view: View[TableT, BookT]) -> str:
        """What wins before the last turn, to follow "To win:". {A} stands for a side's name."""

    @abstractmethod
    def figure(self, view: View[TableT, BookT], code: str) -> Figure: ...

    @abstractmethod
    def condition(self, view: View[TableT, BookT], code: str) -> str:
        """A ship's line in the roster."""

    @abstractmethod
    def sheet(self, view: View[TableT, BookT], code: str) -> list[str]:
        """What else a player needs to know of one ship."""

    def card(self, view: View[TableT, BookT], code: str) -> Card | None:
        """A ship's sheet as a picture, in games where she has parts to lose."""
        return None

    def open_turn(self, turn: Turn[TableT, BookT]) -> None:
        """Make the rolls that players see before they give orders. Not every game has any."""

    def examples_in(self, view: View[TableT, BookT]) -> Sequence[tuple[str, str]]:
        """The sample orders that mean something in this battle's turns."""
        return self.examples

    def examples_for(self, view: View[TableT, BookT]) -> Sequence[tuple[str, str]]:
        return step.examples(view) if view.table.deploying else self.examples_in(view)

    def language_for(self, view: View[TableT, BookT]) -> Language:
        return deploying.language_of(self.deployer.verbs) if view.table.deploying else self.language

    def forces(self, table: TableT, side: Side) -> str:
        """A side's fleet in a line, for the lobby."""
        ships = table.in_play(side)
        kinds = Counter(ship.kind for ship in ships)
        fleet = listed([counted(n, kind, _plural(kind)) for kind, n in kinds.items()])
        return f"{fleet} ({number(sum(ship.points for ship in ships))} points)"

    def dress(self, view: View[TableT, BookT], scene: Scene) -> Scene:
        """Add what this game shows on the map besides its ships."""
        return scene

    @property
    def scenarios(self) -> dict[str, Scenario]:
        return scenarios_of(f"rules.games.{self.name}")

    def read(self, file: str) -> str:
        return files(f"rules.games.{self.name}").joinpath(file).read_text(encoding="utf-8")

    def standard_book(self) -> BookT:
        return self.book_type.model_validate(tomllib.loads(self.read("book.toml")))

    def set_up(
        self,
        scenario: str | None,
        options: str,
        book: BookT | None = None,
        scenarios: Mapping[str, Scenario] | None = None,
    ) -> Opening[BookT, State[TableT]]:
        """With the standard book and scenarios, unless a server's own are given."""
        scenarios = scenarios or self.scenarios
        by_title = {each.title: each for each in scenarios.values()}
        if scenario in by_title:
            chosen = by_title[scenario]
        else:
            usual = next(each for each in (self.default_scenario, *scenarios) if each in scenarios)
            chosen = choose("scenario", scenario or usual, scenarios)
        settings = read_inputs(self.options_type, options, "option", chosen.options)
        return self.stage(chosen, settings, book or self.standard_book())

    def stage(
        self, chosen: Scenario, settings: Options, book: BookT
    ) -> Opening[BookT, State[TableT]]:
        state = self.muster(chosen, settings, book)
        languages = self.language, deploying.language_of(self.deployer.verbs)
        for ship in state.table.ships.values():
            ship.name = fit_for_orders(ship.name, *languages)
        if settings.deploy == "players":
            state.table.zones = zones_of(chosen, state.table, self.deployer, book)
        summary = LobbySummary(
            title=chosen.title,
            story=chosen.story,
            sides={side: muster.name for side, muster in chosen.fleets.items()},
            forces={side: self.forces(state.table, side) for side in chosen.fleets},
            options=settings.tell(),
            deploys=state.table.deploying,
        )
        return Opening(summary, book, state)

    def open(
        self, state: State[TableT], book: BookT, dice: Dice
    ) -> tuple[State[TableT], list[Event]]:
        if state.table.part:
            return state, []
        turn = self._turn(state, book, Orders(), dice)
        if turn.table.deploying:
            step.announce(turn, self.deployer)
        else:
            self.open_turn(turn)
        return self._after(turn)

    def owes(self, state: State[TableT]) -> dict[Side, list[str]]:
        if state.table.result:
            return {}
        return {side: self.units(state, side) for side in state.table.fleets}

    def units(self, state: State[TableT], side: Side) -> list[str]:
        return [ship.code for ship in state.table.in_play(side)]

    def view(self, state: State[TableT], book: BookT, side: Side | None) -> View[TableT, BookT]:
        return View(state.table, book, side, state.kept[side] if side else SideSecrets())

    def orders(self, view: View[TableT, BookT], *texts: str) -> Orders:
        """A side's orders in force: these stored texts, over those carried on."""
        names = Names(view.table.names(), view.side)
        carried, *given = (
            parse_orders(text, self.language_for(view), names).written()
            for text in (view.kept.orders, *texts)
        )
        earlier = (replace(order, carried=True) for order in carried)
        return Orders([*earlier, *(order for orders in given for order in orders)])

    def check(
        self, view: View[TableT, BookT], units: Sequence[str], draft: str, text: str
    ) -> Checked:
        names, carried = Names(view.table.names(), view.side, units), self.orders(view)

        def vet(order: Order) -> None:
            if view.table.deploying:
                vet_command(view, units, order)
                deploying.vet(view.table, order)
            else:
                vet_for_any_game(view, units, order)
                self.vet(view, order)

        if view.table.deploying:
            checked = OrderChecker(self.language_for(view), names, vet, carried).amend(draft, text)
            problems = map(cache(partial(self._too_soon, view, names)), checked.problems)
            return checked.model_copy(update={"problems": tuple(problems)})
        checker = OrderChecker(self.language, names, vet, carried, partial(self.vet_company, view))
        clashes = cache(lambda draft: self.clashes(view, self.orders(view, draft), checker.work))
        while True:
            checked, known = checker.amend(draft, text), len(checker.clashing)
            found = dict(clashes(checked.draft))
            # A suggestion that mends some ships' orders may leave another's unsupported.
            for mixed in dict.fromkeys(each.suggestion for each in checked.problems):
                if ";" in mixed and checker.work.suggests:
                    kept = set(self.orders(view, checked.draft).all())
                    mended = clashes(checker.amend(checked.draft, mixed).draft).items()
                    found |= {order: why for order, why in mended if order not in kept}
            checker.clashing.update(found)
            if len(checker.clashing) == known:
                return checked

    def vet_company(self, view: View[TableT, BookT], order: Order) -> dict[str, Illegal]:
        """Why any of the ships named together cannot carry an order out as one."""
        return {}

    def clashes(
        self, view: View[TableT, BookT], orders: Orders, work: Budget
    ) -> dict[Order, Illegal]:
        """Orders that `vet` lets pass, but that are legal only beside others not given."""
        return {}

    def _too_soon(self, view: View[TableT, BookT], names: Names, problem: Problem) -> Problem:
        """An order that would do in a turn is no spelling mistake."""
        if problem.kind != "malformed":
            return problem
        try:
            given = parse_line(problem.line, self.language, names)
        except OrderError:
            return problem
        placing = self.language_for(view).phrases
        if all(tuple(each.order.verb.name.split()) in placing for each in given):
            return problem
        reason = "The fleets are still deploying, so that order must wait for turn 1."
        instead = f"{given[0].order.ship} centre"
        return problem.model_copy(update={"reason": reason, "suggestion": instead})

    def suggest(self, view: View[TableT, BookT], units: Sequence[str]) -> str:
        if view.table.deploying:
            return str(step.admiral(view, units, self.deployer))
        return str(self.admiral(view, units))

    def resolve(
        self, state: State[TableT], orders: Mapping[Side, str], book: BookT, dice: Dice
    ) -> tuple[State[TableT], list[Event]]:
        given = (self.orders(self.view(state, book, s), orders.get(s, "")) for s in state.kept)
        in_force = Orders(order for each in given for order in each.written())
        turn = self._turn(state, book, in_force, dice)
        if turn.table.deploying:
            step.play(turn, self.deployer)
            return self._after(turn)
        self.play(turn)
        table = turn.table
        table.turn, table.part = (table.turn + 1, 0) if turn.over else (table.turn, table.part + 1)
        return self._after(turn)

    def _turn(
        self, state: State[TableT], book: BookT, orders: Orders, dice: Dice
    ) -> Turn[TableT, BookT]:
        return Turn(state.table.copied(), book, dict(state.kept), orders, dice, state.uncharted)

    def _after(self, turn: Turn[TableT, BookT]) -> tuple[State[TableT], list[Event]]:
        state = self.state_type(table=turn.table, kept=turn.kept, uncharted=turn.uncharted)
        return state, turn.events

    def concede(self, state: State[TableT], side: Side) -> tuple[State[TableT], list[Event]]:
        table = state.table.copied()
        event = give_up(table, side, "concedes")
        return state.model_copy(update={"table": table}), [event]

    def turns(self, state: State[TableT]) -> tuple[int, int]:
        return state.table.last_turn, state.table.turn

    def result(self, state: State[TableT]) -> Result | None:
        return state.table.result

    def distance(self, amount: float) -> str:
        return counted(as_told(amount), *self.unit[1:])


def _plural(kind: str) -> str:
    return kind.removesuffix("man") + "men" if kind.endswith("man") else kind + "s"

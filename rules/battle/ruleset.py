"""Runs a naval battle for the referee, from the parts that a game's `Definition` names."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from importlib.resources import files
from random import Random
from typing import Any

from rules.battle.captains.intents import aimed, as_written
from rules.battle.deployment import orders as deploying
from rules.battle.deployment import step
from rules.battle.deployment.zones import zones_of
from rules.battle.display.card import Card
from rules.battle.display.scene import Figure
from rules.battle.game_definition import Definition
from rules.battle.legality import vet_command, vet_for_any_game
from rules.battle.objectives import judging, showing
from rules.battle.plans.in_hand import Plans
from rules.battle.plans.legality import vet_plan
from rules.battle.plans.progress import Progress
from rules.battle.plans.stored import carried_plans
from rules.battle.play.victory import agree_a_draw, give_up
from rules.battle.scenario import Options, Scenario, scenarios_of
from rules.battle.ship_names import fit_for_orders
from rules.battle.sight import sight_of
from rules.battle.state import BookT, SideSecrets, State, TableT, View
from rules.battle.turn import Turn, orders_in_force
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.procedure import Procedure
from rules.events import Event
from rules.game import Checked, Level, LobbySummary, Opening, Problem, Result, Side
from rules.orders.draft import OrderChecker
from rules.orders.errors import Illegal, OrderError
from rules.orders.language import CLEAR_STANDING, Language
from rules.orders.names import Names
from rules.orders.order import Order, Orders
from rules.orders.parse import parse_line
from rules.orders.plain.placing import TOO_SOON
from rules.sea.geometry import as_told
from rules.words import choose, counted

# Where the trials of one turn keep its orders, among what they share.
ORDERS = "orders"


class Ruleset(Definition[TableT, BookT]):
    """A game's definition, with the methods of `rules.game.Game` that all battles share."""

    @cached_property
    def state_type(self) -> type[State[TableT]]:
        return State[self.table_type]  # type: ignore[name-defined]

    @cached_property
    def procedures(self) -> Mapping[str, Procedure[Any, BookT, Any]]:
        """The dice rules, with what the table rolls add to them."""
        return {**self.dice_rules, **self.table_rolls.procedures}

    def figure(self, view: View[TableT, BookT], code: str) -> Figure:
        return self.display.figure(view, view.table.ships[code])

    def condition(self, view: View[TableT, BookT], code: str) -> str:
        return self.display.condition(view, view.table.ships[code])

    def sheet(self, view: View[TableT, BookT], code: str) -> list[str]:
        return self.display.sheet(view, view.table.ships[code])

    def card(self, view: View[TableT, BookT], code: str) -> Card | None:
        return self.display.card(view, view.table.ships[code])

    def to_win(self, view: View[TableT, BookT]) -> str:
        """The terms as a sentence, with any objective. {A} stands for a side's name."""
        return showing.to_win(view.table, self.terms(view))

    def plight(self, view: View[TableT, BookT], side: Side) -> str:
        """How near a side is to defeat, allowing for any objective."""
        return showing.standing(view.table, side, self.standing(view, side))

    def examples_for(self, view: View[TableT, BookT]) -> Sequence[tuple[str, str]]:
        """The sample orders that mean something in this battle now."""
        if view.table.deploying:
            return step.examples(view)
        return [*self.examples, *self.optional_examples(view)]

    def language_for(self, view: View[TableT, BookT]) -> Language:
        return deploying.language_of(self.deployer.verbs) if view.table.deploying else self.language

    @property
    def scenarios(self) -> dict[str, Scenario]:
        return scenarios_of(self.package)

    def read(self, file: str) -> str:
        return files(self.package).joinpath(file).read_text(encoding="utf-8")

    def standard_book(self) -> BookT:
        return self._standard_book

    @cached_property
    def _standard_book(self) -> BookT:
        return self.book_type.model_validate(tomllib.loads(self.read("book.toml")))

    def set_up(
        self,
        scenario: str | None,
        options: str,
        book: BookT | None = None,
        scenarios: Mapping[str, Scenario] | None = None,
    ) -> Opening[BookT, State[TableT]]:
        """Set up a named scenario, with the standard book and scenarios unless given others."""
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
        """Set up a battle from a scenario and options that have been chosen."""
        state = self.muster(chosen, settings, book)
        languages = self.language, deploying.language_of(self.deployer.verbs)
        for ship in state.table.ships.values():
            ship.name = fit_for_orders(ship.name, *languages)
        if settings.deploy == "players":
            state.table.zones = zones_of(chosen, state.table, self.deployer, book)
        if chosen.objective:
            flagships = [code for code, _, entry in chosen.entries() if entry.rank == "flagship"]
            judging.set_objective(state.table, chosen.objective, flagships)
        summary = LobbySummary(
            title=chosen.title,
            story=chosen.story,
            sides={side: muster.name for side, muster in chosen.fleets.items()},
            forces={side: self.display.forces(state.table, side) for side in chosen.fleets},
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
        table = state.table
        if table.result:
            return {}
        sides = [side for side in table.fleets if table.deploying or side in table.acting]
        return {side: self.units(state, side) for side in sides}

    def units(self, state: State[TableT], side: Side) -> list[str]:
        return [ship.code for ship in state.table.in_play(side)]

    def view(self, state: State[TableT], book: BookT, side: Side | None) -> View[TableT, BookT]:
        return View(state.table, book, side, state.kept[side] if side else SideSecrets())

    def orders(self, view: View[TableT, BookT], *texts: str) -> Orders:
        """What a side's orders come to in this turn. There is no plan among them."""
        return Plans(self, view, self.written(view, *texts)).orders()

    def written(self, view: View[TableT, BookT], *texts: str) -> Orders:
        """A side's orders in force: these stored texts, over those carried on."""
        return Orders(aimed(view.table, order) for order in self._unaimed(view, *texts))

    def _unaimed(self, view: View[TableT, BookT], *texts: str) -> list[Order]:
        language = self.language_for(view)
        given = orders_in_force(view, language, *texts).written()
        earlier = [order for order in given if order.carried]
        orders = Orders([*earlier, *carried_plans(view, language), *given[len(earlier) :]])
        return self.superseded(orders).written()

    def check(
        self, view: View[TableT, BookT], units: Sequence[str], draft: str, text: str, last: str = ""
    ) -> Checked:
        return self.checker(view, units, last=last)(draft, text)

    def checker(
        self, view: View[TableT, BookT], units: Sequence[str], singly: bool = False, last: str = ""
    ) -> Callable[[str, str], Checked]:
        """`check`, for many texts in one position. `singly` judges each order with no regard to
        the others, which saves going through the whole fleet."""
        names = Names(view.table.names(), view.side, units)
        # Finding each ship's nearest enemy goes through the whole fleet, so it is done once.
        carried, aim = Orders(self._unaimed(view)), cache(partial(aimed, view.table))
        sight = sight_of(
            view, self.scales(view.book), self.handling.states if self.handling else {}
        )

        def vet(order: Order) -> None:
            if view.table.deploying:
                vet_command(view, units, order)
                deploying.vet(view.table, order)
            elif order.plan:
                vet_plan(self, view, units, order, order.plan)
            else:
                vet_for_any_game(view, units, order)
                self.vet(view, aim(order))

        def vet_company(order: Order) -> dict[str, Illegal]:
            return {} if order.plan else self.vet_company(view, aim(order))

        def check(draft: str, text: str) -> Checked:
            if view.table.deploying:
                placer = OrderChecker(self.language_for(view), names, vet, carried, sight=sight)
                checked = placer.amend(draft, text)
                problems = map(cache(partial(self._too_soon, view, names)), checked.problems)
                return checked.model_copy(update={"problems": tuple(problems)})
            checker = OrderChecker(
                self.language, names, vet, carried, vet_company, sight=sight, last=last
            )
            if singly:
                return checker.amend(draft, text)
            return self._without_clashes(view, checker, aim, draft, text)

        return check

    def _without_clashes(
        self,
        view: View[TableT, BookT],
        checker: OrderChecker,
        aim: Callable[[Order], Order],
        draft: str,
        text: str,
    ) -> Checked:
        @cache
        def clashes(draft: str) -> dict[Order, Illegal]:
            orders = _unplanned(Orders(map(aim, self._unaimed(view, draft))))
            found = self.clashes(view, orders, checker.work)
            return {as_written(order): why for order, why in found.items()}

        while True:
            checked, known = checker.amend(draft, text), len(checker.clashing)
            found = dict(clashes(checked.draft))
            # A suggestion that mends some ships' orders may leave another's unsupported.
            for mixed in dict.fromkeys(each.suggestion for each in checked.problems):
                if ";" in mixed and checker.work.suggests:
                    kept = set(self._unaimed(view, checked.draft))
                    mended = clashes(checker.amend(checked.draft, mixed).draft).items()
                    found |= {order: why for order, why in mended if order not in kept}
            checker.clashing.update(found)
            if len(checker.clashing) == known:
                return checked

    def _too_soon(self, view: View[TableT, BookT], names: Names, problem: Problem) -> Problem:
        """Reword the refusal of a battle order that was given during deployment."""
        if problem.kind != "malformed":
            return problem
        try:
            given = parse_line(problem.line, self.language, names)
        except OrderError:
            return problem
        placing = self.language_for(view).phrases
        if all(tuple(each.order.verb.name.split()) in placing for each in given):
            return problem
        instead = f"{given[0].order.ship} centre"
        return problem.model_copy(update={"reason": TOO_SOON, "suggestion": instead})

    def suggest(
        self,
        view: View[TableT, BookT],
        units: Sequence[str],
        level: Level = "normal",
        stream: Random | None = None,
    ) -> str:
        if view.table.deploying:
            return str(step.admiral(view, units, self.deployer))
        return str(self.admiral(view, units, level, stream))

    def resolve(
        self,
        state: State[TableT],
        orders: Mapping[Side, str],
        book: BookT,
        dice: Dice,
        steered: dict[str, Any] | None = None,
    ) -> tuple[State[TableT], list[Event]]:
        shared = {} if steered is None else steered
        if ORDERS not in shared:
            shared[ORDERS] = self._read_orders(state, orders, book)
        written, plans, in_force = shared[ORDERS]
        turn = self._turn(state, book, Orders(in_force), dice)
        turn.steered = steered
        if turn.table.deploying:
            step.play(turn, self.deployer)
            return self._after(turn)
        for side, theirs in written.items():
            if any(order.verb is CLEAR_STANDING for order in theirs.written()):
                Progress(self, turn, side).tell_cleared(self.written(turn.view(side)), theirs)
        self.play(turn)
        judging.judge(turn)
        for side, theirs in written.items():
            if state.kept[side].plans or any(order.plan for order in theirs.written()):
                Progress(self, turn, side).record(theirs, plans.get(side))
        table = turn.table
        table.turn, table.part = (table.turn + 1, 0) if turn.over else (table.turn, table.part + 1)
        return self._after(turn)

    def _read_orders(
        self, state: State[TableT], orders: Mapping[Side, str], book: BookT
    ) -> tuple[dict[Side, Orders], dict[Side, Plans], list[Order]]:
        """Each side's as written, its plans, and what all of them come to in this turn."""
        views = {side: self.view(state, book, side) for side in state.kept}
        written = {side: self.written(view, orders.get(side, "")) for side, view in views.items()}
        # A plan is worked out only when her side acts.
        plans = {side: Plans(self, views[side], written[side]) for side in state.table.acting}
        given = (
            plans[side].orders() if side in plans else self._waiting(view, orders.get(side, ""))
            for side, view in views.items()
        )
        return written, plans, [order for each in given for order in each.written()]

    def _waiting(self, view: View[TableT, BookT], text: str) -> Orders:
        unplanned = replace(view, kept=view.kept.model_copy(update={"plans": ""}))
        return _unplanned(self.written(unplanned, text))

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

    def draw(self, state: State[TableT]) -> tuple[State[TableT], list[Event]]:
        table = state.table.copied()
        event = agree_a_draw(table)
        return state.model_copy(update={"table": table}), [event]

    def turns(self, state: State[TableT]) -> tuple[int, int]:
        return state.table.last_turn, state.table.turn

    def result(self, state: State[TableT]) -> Result | None:
        return state.table.result

    def distance(self, amount: float) -> str:
        return counted(as_told(amount), *self.unit[1:])


def _unplanned(orders: Orders) -> Orders:
    return Orders(order for order in orders.written() if not order.plan)

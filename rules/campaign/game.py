"""A campaign as a `Game`. A season is one step of orders, and then one for each battle's report."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.campaign import corrections, founding
from rules.campaign.battles import Report
from rules.campaign.book import Book
from rules.campaign.computer import admiral
from rules.campaign.orders import legality, political_orders
from rules.campaign.play import politics, season_end
from rules.campaign.play.aftermath import take_in
from rules.campaign.play.preparing import merge, prepare
from rules.campaign.play.sailing import Sailing, call_battles
from rules.campaign.play.season import Log, Season
from rules.campaign.state import War
from rules.campaign.view import View, view_of
from rules.catalogue import find_ruleset
from rules.dice.dice import Dice
from rules.dice.inputs import Dashed, read_inputs
from rules.edition import Edition
from rules.events import Event
from rules.game import REPORT, Checked, Level, Opening, Result, Side

# The key under which a step's orders hold a faction that concedes.
RESIGN = "resign"


class Settings(Dashed):
    ruleset: str
    factions: int = founding.USUAL_FACTIONS
    seasons: int = founding.USUAL_SEASONS


class Campaign:
    name = "campaign"
    title = "Campaigns"
    version = 2
    book_type = Book
    state_type = War

    def set_up(self, scenario: str | None, options: str) -> Opening[Book, War]:
        settings = read_inputs(Settings, options, "option")
        edition = Edition(find_ruleset(settings.ruleset).name)
        return founding.found(edition, scenario, settings.factions, settings.seasons)

    def open(self, state: War, book: Book, dice: Dice) -> tuple[War, list[Event]]:
        return state, []

    def owes(self, state: War) -> dict[Side, list[str]]:
        """While battles are open, the orders are next season's."""
        board = state.board
        return {} if board.result else {side: self.units(state, side) for side in board.at_war}

    def units(self, state: War, side: Side) -> list[str]:
        """Squadrons come and go, so a team shares the whole faction."""
        return [side]

    def view(self, state: War, book: Book, side: Side | None) -> View:
        return view_of(state, book, side)

    def check(
        self, view: View, units: Sequence[str], draft: str, text: str, last: str = ""
    ) -> Checked:
        return legality.check(view, draft, text)

    def suggest(
        self,
        view: View,
        units: Sequence[str],
        level: Level = "normal",
        stream: Random | None = None,
    ) -> str:
        return admiral.command(view, level, stream)

    def resolve(
        self, state: War, orders: Mapping[Side, str], book: Book, dice: Dice
    ) -> tuple[War, list[Event]]:
        if RESIGN in orders:
            return self.concede(state, orders[RESIGN])
        season = Season(state.copied(), book)
        if state.board.open_battles:
            take_in(season, Report.model_validate_json(orders[REPORT]), dice)
        else:
            given = {s: (view_of(state, book, s), orders.get(s, "")) for s in state.board.at_war}
            deals = [deal for each in given.values() for deal in political_orders.read(*each)[0]]
            politics.negotiate(season, deals)
            politics.send_gifts(season, deals)
            merges = {side: prepare(season, *each) for side, each in given.items()}
            politics.deliver_gifts(season)
            Sailing(season, dice).sail()
            for side, pairs in merges.items():
                merge(season, season.war.factions[side], pairs)
            call_battles(season, dice)
        if not season.board.open_battles:
            season_end.close(season)
        return season.war, season.events

    def concede(self, state: War, side: Side) -> tuple[War, list[Event]]:
        log = Log(state.copied())
        season_end.resign(log, side)
        return log.war, log.events

    def correct(self, state: War, book: Book, text: str) -> tuple[War, list[Event]]:
        season = Season(state.copied(), book)
        corrections.correct(season, text)
        return season.war, season.events

    def turns(self, state: War) -> tuple[int, int]:
        played = state.board.season - (not state.board.open_battles)
        return played, played + 1

    def result(self, state: War) -> Result | None:
        return state.board.result


CAMPAIGN = Campaign()

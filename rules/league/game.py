"""A league as a `Game`. Nobody gives it orders: its steps are the draw, and each match's report."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from rules.dice.dice import Dice
from rules.errors import Refusal
from rules.events import Event, Weight
from rules.game import REPORT, Checked, Level, Opening, Result, Side
from rules.league import pairing
from rules.league.standings import champion
from rules.league.state import Book, League, Match, Report

# In a round robin, so many forfeits in a row put a player out.
MOST_FORFEITS = 2


class Leagues:
    name = "league"
    version = 1
    book_type = Book
    state_type = League

    def set_up(self, scenario: str | None, options: str) -> Opening[Book, League]:
        raise Refusal("A league is opened with /league new.")

    def open(self, state: League, book: Book, dice: Dice) -> tuple[League, list[Event]]:
        """Make the draw, once."""
        if state.matches:
            return state, []
        hat, drawn, draw = list(state.players), list[Side](), dice.about("the draw")
        while hat:
            drawn.append(draw.pick(hat, f"place {len(drawn) + 1}"))
            hat.remove(drawn[-1])
        league = League(format=state.format, players=drawn)
        event = Event(kind="draw", text="The draw is made.", rolls=tuple(draw.rolls))
        return league, [event, *_go_on(league)]

    def owes(self, state: League) -> dict[Side, list[str]]:
        return {}

    def units(self, state: League, side: Side) -> list[str]:
        return [side]

    def view(self, state: League, book: Book, side: Side | None) -> League:
        return state

    def check(
        self, view: League, units: Sequence[str], draft: str, text: str, last: str = ""
    ) -> Checked:
        raise Refusal("A league takes no orders.")

    def suggest(
        self,
        view: League,
        units: Sequence[str],
        level: Level = "normal",
        stream: Random | None = None,
    ) -> str:
        return ""

    def resolve(
        self, state: League, orders: Mapping[Side, str], book: Book, dice: Dice
    ) -> tuple[League, list[Event]]:
        league, report = state.model_copy(deep=True), Report.model_validate_json(orders[REPORT])
        match = league.open_matches[report.number]
        league.out += [player for player in report.left if player not in league.out]
        match.how, match.winner = report.how, report.winner
        events = [_told(match)]
        if league.knockout:
            match.through = match.winner
            events += [_tie_break(match, report, dice)] if match.drawn else []
        else:
            events += _drop_silent(league, match)
        return league, [*events, *_go_on(league)]

    def concede(self, state: League, side: Side) -> tuple[League, list[Event]]:
        raise Refusal("Only a league's battles can be conceded.")

    def turns(self, state: League) -> tuple[int, int]:
        return state.round if state.over else max(state.round - 1, 0), max(state.round, 1)

    def result(self, state: League) -> Result | None:
        return Result(winner=champion(state)) if state.over else None


LEAGUE = Leagues()


def _named(players: Sequence[Side]) -> list[str]:
    return [f"{{{player}}}" for player in players]


def _told(match: Match) -> Event:
    one, other = _named(sorted(match.players, key=lambda player: player != match.winner))
    if match.forfeited:
        text = f"{one} wins by the forfeit of {other}."
        text = text if match.winner else f"{one} and {other} both forfeit."
    else:
        how = {"on a table": " on a table", "by the computer": ", as the computer finished it"}
        verb = "beats" if match.winner else "draws with"
        text = f"{one} {verb} {other}{how.get(match.how or '', '')}."
    return Event(kind="match", text=text, weight=Weight.LOSS)


def _tie_break(match: Match, report: Report, dice: Dice) -> Event:
    most = max(report.kept.values(), default=0)
    ahead = [player for player in match.players if report.kept.get(player, 0) == most]
    lot = dice.about("a drawn match")
    match.through = lot.pick(ahead, "who goes through")
    why = "on a die, since the losses were equal" if ahead[1:] else "for losing less of their fleet"
    text = f"{{{match.through}}} takes the match {why}."
    return Event(kind="tie-break", text=text, weight=Weight.LOSS, rolls=tuple(lot.rolls))


def _drop_silent(league: League, match: Match) -> Iterator[Event]:
    for player in match.players:
        last = league.of(player)[-MOST_FORFEITS:]
        forfeits = sum(each.forfeited and each.winner != player for each in last)
        if forfeits == MOST_FORFEITS and player not in league.out:
            league.out.append(player)
            text = f"{{{player}}} has forfeited {MOST_FORFEITS} in a row, and is out of the league."
            yield Event(kind="dropped", text=text, weight=Weight.LOSS)


def _go_on(league: League) -> Iterator[Event]:
    """Pair rounds until one has a battle to be fought, or none is left."""
    while not league.open_matches and not league.over:
        number = league.round + 1
        matches = [Match(round=number, players=each) for each in pairing.next_round(league)]
        league.matches += matches
        yield Event(kind="round", text=f"Round {number} is paired.")
        for match in matches:
            yield from _without_a_battle(league, match)


def _without_a_battle(league: League, match: Match) -> Iterator[Event]:
    present = [player for player in match.players if player not in league.out]
    if present[1:]:
        return
    alone = next(iter(present), None)
    match.through = alone if league.knockout else None
    if match.players[1:]:
        match.how, match.winner = "walkover", alone
        if alone:
            yield _told(match)
    else:
        match.how = "bye"
        if alone:
            yield Event(kind="bye", text=f"{{{alone}}} has a bye.", outcome={"player": alone})

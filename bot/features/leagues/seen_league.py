"""A league at one step, with its players' names. This is what crosses to a worker."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Self

from bot.posts.markup import bold, mention
from bot.posts.post import File
from bot.posts.seen_step import LONGEST_ALT
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from bot.store.tables.entrants import Entrant
from bot.store.tables.fixtures import Fixture, Terms
from render.cards.league import draw_league
from rules.events import Event
from rules.game import Side
from rules.league.standings import table
from rules.league.state import League
from rules.words import capital, clipped, counted, number


@dataclass(frozen=True)
class SeenLeague:
    name: str
    league: League
    events: list[Event]
    # Such as "ancient · Salamis".
    fought_on: str
    terms: Terms
    fixtures: list[Fixture]
    entrants: dict[Side, Entrant] = field(repr=False)

    @classmethod
    async def of(cls, referee: Referee, snapshot: Snapshot, step: Step | None = None) -> Self:
        game, position = snapshot.game, referee.position(snapshot, step)
        async with referee.store.read() as transaction:
            terms = await transaction.fixtures.terms(game.id)
            fixtures = await transaction.fixtures.open_in(game.id)
            entrants = await transaction.entrants.of(game.id)
        book, league, events = await asyncio.to_thread(
            lambda: (position.book(), position.state(), position.events(None))
        )
        battles = book.battle_summary.title
        if book.challenge:
            battles = f"own fleets of {number(book.challenge.points, 3)} points"
        on = f"{book.ruleset} · {battles}"
        return cls(game.name, league, events, on, terms, fixtures, entrants)

    def who(self, player: Side) -> str:
        return (
            mention(self.entrants[player].user_id) if player in self.entrants else "a former player"
        )

    def called(self, player: Side) -> str:
        return self.entrants[player].name if player in self.entrants else "(forgotten)"

    def tell(self, event: Event) -> str:
        told = re.sub(r"\{(\w+)\}", lambda found: self.who(found[1]), event.text)
        return capital(told)

    def heading(self, moment: str) -> str:
        return bold(f"{self.name} · {moment}")

    @property
    def moment(self) -> str:
        league = self.league
        name = league.round_name(league.round)
        return "over" if league.over else name if league.knockout else f"{name} of {league.rounds}"

    def picture(self) -> File:
        league, names = self.league, {each: self.called(each) for each in self.league.players}
        if league.knockout:
            kind = "bracket"
            lines = [
                f"{' v '.join(names[each] for each in match.players)}"
                + (f": {names[match.through]} is through" if match.through else "")
                for match in league.in_round(league.round)
                if match.players
            ]
        else:
            kind = "table"
            lines = [
                f"{names[row.player]}, {counted(row.points, 'point')}" for row in table(league)
            ]
        alt = clipped(f"The {kind} of {self.name}. {'; '.join(lines)}.", LONGEST_ALT)
        note = f"{self.moment.capitalize()} · {self.fought_on}"
        return File(
            f"{kind}-{league.round:02}.png", draw_league(self.name, note, league, names), alt
        )

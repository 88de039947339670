"""How a league's battles are set up, and what their results mean to it."""

from functools import partial

from bot.features.fixtures import battles
from bot.features.fixtures.finding import commanders
from bot.features.fixtures.series import Call, Series
from bot.features.fixtures.table_results import accept, players
from bot.features.leagues import forfeits, jobs
from bot.referee.jobs import Position, SetUp
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.fixtures import Fixture, Terms
from rules.game import Side
from rules.league.state import How, League, Report
from rules.sheets.opening import ships_of
from rules.sheets.sheet import Sheet

NOUN = "league"
# A round does not wait for an answer, so a table's result that is newer than this needs one.
NOTICE_HOURS = 12


class Rounds(Series):
    noun, period = NOUN, "round"
    over = "The league is over"
    unfinished = "It was closed with no result of its own. See /league standings."
    overtime = 0
    unanswered = (
        f"stands {{ends}} unless it is rejected, or came in the round's last {NOTICE_HOURS} hours."
    )
    unagreed = (
        "If no result is agreed, the sheet is set aside, and the computer finishes the battle "
        "{ends} from where play by post stopped."
    )
    unsubmitted = "the sheet is set aside, and the computer finishes the battle {ends}."
    cut_short = "by a result that has waited unanswered, or else by the computer"

    def calls(self, parent: Position) -> list[Call]:
        league: League = parent.state()
        title = league.round_name(league.round).removesuffix("s").capitalize()
        return [Call(n, title, match.players) for n, match in league.open_matches.items()]

    def needs_no_thread(self, parent: Snapshot, fixture: Fixture) -> bool:
        return not all(commanders(parent, fixture, player) for player in fixture.factions)

    async def lay_table(
        self, referee: Referee, parent: Snapshot, fixture: Fixture
    ) -> tuple[str, SetUp]:
        async with referee.store.read() as transaction:
            entrants = await transaction.entrants.of(parent.game.id)
        seated = zip("AB", map(entrants.get, fixture.factions), strict=True)
        fleets = {side: entrant.fleet for side, entrant in seated if entrant and entrant.fleet}
        game = parent.game
        return await referee.workers.run(
            partial(jobs.lay_table, referee.position(parent), game.name, game.secret, fleets)
        )

    async def relieve(self, referee: Referee, battle: Snapshot, terms: Terms) -> bool:
        return await forfeits.enforce(referee, battle)

    async def report(
        self, referee: Referee, parent: Snapshot, fixture: Fixture, battle: Snapshot | None
    ) -> str:
        league, number = referee.position(parent), fixture.number
        if battle and battle.step.result and not forfeits.was_forfeited(battle):
            how: How = "by post" if players(battle) else "by the computer"
            fought = referee.position(battle), battle.game.secret
            job = partial(jobs.report_fought, league, number, how, *fought)
        elif battle:
            winner = battle.step.result.winner if battle.step.result else None
            job = partial(jobs.report, league, number, "forfeit", winner)
        elif self.needs_no_thread(parent, fixture):
            seated = zip("AB", fixture.factions, strict=True)
            there = next((side for side, who in seated if commanders(parent, fixture, who)), None)
            job = partial(jobs.report, league, number, "forfeit", there)
        else:
            kind, set_up = await self.lay_table(referee, parent, fixture)
            unbegun = Position(referee.games[kind], set_up.book, set_up.step)
            secret = f"{parent.game.secret} {number}"
            job = partial(jobs.report_fought, league, number, "by the computer", unbegun, secret)
        report = Report.model_validate_json(await referee.workers.run(job))
        left = tuple(side for side in parent.game.summary.sides if not parent.team(side))
        return report.model_copy(update={"left": left}).model_dump_json()

    def report_sheet(self, parent: Position, number: int, sheet: Sheet, winner: Side | None) -> str:
        return jobs.report(parent, number, "on a table", winner, ships_of(sheet))

    async def call_time(
        self, referee: Referee, parent: Snapshot, fixture: Fixture, battle: Snapshot
    ) -> None:
        game = battle.game
        async with referee.store.write() as transaction:
            if await transaction.fixtures.get(fixture.id) != fixture:
                return
            now = referee.clock()
            # A result's post and the last warning both tell the other player of it.
            noticed = now - fixture.warned_at >= NOTICE_HOURS * 3600
            if fixture.claim and noticed and await transaction.fixtures.claim_is_posted(fixture):
                news = "⏰ Nobody has rejected that result, so it stands, and goes into the league."
                await accept(transaction, battle, fixture, news, now)
            else:
                await battles.leave_table(transaction, fixture, now)
                news = "⚖️ No result was agreed, so the sheet is set aside."
                await transaction.outbox.add(game.id, "notice", game.step, news)
        referee.changed(game.id)

"""A campaign's battle fought on a real table: both sides agree to it, and then to its result."""

from dataclasses import dataclass, replace
from functools import partial

from bot.referee import sheets
from bot.referee.asking import Asker
from bot.referee.campaign import work
from bot.referee.campaign.finding import find_fixture, table_side
from bot.referee.campaign.fixtures import leave_table
from bot.referee.referee import Referee
from bot.referee.seats import read_side
from bot.referee.timekeeping import hold, keep_time
from bot.store.campaigns import Fixture
from bot.store.database import Transaction
from bot.store.records import Snapshot
from bot.store.sheets import SheetRow
from rules.errors import Refusal
from rules.game import Side

DRAW = "draw"
MOST_CLAIMS = 20
_MOVED = "The battle changed just then. Try that again."


@dataclass(frozen=True)
class Match:
    war: Snapshot
    fixture: Fixture
    battle: Snapshot
    # The asker's, on the table.
    side: Side

    @property
    def opponents(self) -> list[int]:
        return [s.user_id for s in self.battle.seats if s.user_id and s.side != self.side]


async def _match(transaction: Transaction, asker: Asker, fixture_id: int | None) -> Match:
    war, fixture, seat = await find_fixture(transaction, asker, fixture_id)
    battle = await transaction.games.snapshot(fixture.game_id) if fixture.game_id else None
    if battle is None or battle.game.status == "lobby":
        raise Refusal("That battle's thread is not open yet.")
    if not battle.game.live:
        raise Refusal("That battle is over.")
    return Match(war, fixture, battle, table_side(fixture, seat.side))


async def _tell(transaction: Transaction, match: Match, what: str, pings: list[int]) -> None:
    game = match.battle.game
    await transaction.letters.add(game.id, "table", game.step, what, pings=pings)


async def propose(referee: Referee, asker: Asker, fixture_id: int | None) -> bool:
    """True once both sides have asked, and the sheet is open."""
    async with referee.store.read() as transaction:
        match = await _match(transaction, asker, fixture_id)
    fixture, game = match.fixture, match.battle.game
    if fixture.sheet_id:
        raise Refusal("It is already on a table. /sheet show in its thread has the sheet.")
    if not match.opponents or not match.battle.seat_of(asker.user_id):
        raise Refusal("A table needs a player on each side, and the computer has one of them.")
    if fixture.table_asked == match.side:
        raise Refusal("Your side has asked already. It waits for the other to agree.")
    job = partial(work.sheet_for, referee.position(match.battle))
    sheet = await referee.workers.run(job, urgent=True) if fixture.table_asked else None
    async with referee.store.write() as transaction:
        now = await _match(transaction, asker, fixture.id)
        if (now.fixture, now.battle.game) != (fixture, game):
            raise Refusal(_MOVED)
        if sheet is None:
            await transaction.campaigns.save(replace(fixture, table_asked=match.side))
            await _tell(transaction, match, "asked", match.opponents)
        else:
            players = [seat.user_id for seat in match.battle.seats if seat.user_id]
            place = game.guild_id, game.channel_id
            row = await sheets.begin(transaction, *place, game.name, sheet, players)
            await transaction.campaigns.save(replace(fixture, sheet_id=row.id))
            await hold(transaction, game.id, True, referee.clock())
            await _tell(transaction, match, "agreed", players)
    referee.changed(game.id)
    return sheet is not None


async def abandon(referee: Referee, asker: Asker, fixture_id: int | None) -> None:
    async with referee.store.write() as transaction:
        match = await _match(transaction, asker, fixture_id)
        game = match.battle.game
        if not match.fixture.table_asked:
            raise Refusal("Nobody has asked to fight this battle on a table.")
        await leave_table(transaction, match.fixture, referee.clock())
        news = f"<@{asker.user_id}> wants no table, so this battle goes on by post."
        await transaction.letters.add(game.id, "notice", game.step, news, pings=match.opponents)
    referee.changed(game.id)


async def _sheet(transaction: Transaction, fixture: Fixture) -> SheetRow:
    if not fixture.sheet_id:
        raise Refusal(
            "This battle is not on a table. Both sides ask for that with /campaign table."
        )
    if row := await transaction.sheets.get(fixture.sheet_id):
        return row
    raise Refusal("Its sheet is gone. Use /campaign table off: True, and then ask again.")


async def submit(referee: Referee, asker: Asker, winner: str) -> None:
    async with referee.store.read() as transaction:
        match = await _match(transaction, asker, None)
        row = await _sheet(transaction, match.fixture)
    fixture, drawn = match.fixture, winner.strip().casefold() == DRAW
    if fixture.claims >= MOST_CLAIMS:
        raise Refusal(f"{MOST_CLAIMS} results have been submitted, which is the most.")
    side = None if drawn else read_side(match.battle.game.billing, winner)
    job = partial(work.report_sheet, referee.position(match.war), fixture.number, row.sheet, side)
    claim = await referee.workers.run(job, urgent=True)
    async with referee.store.write() as transaction:
        if await transaction.campaigns.fixture(fixture.id) != fixture:
            raise Refusal(_MOVED)
        fixture = replace(fixture, claims=fixture.claims + 1, claim=claim, claimant=match.side)
        await transaction.campaigns.save(replace(fixture, claim_revision=row.revision))
        await _tell(transaction, match, str(fixture.claims), match.opponents)
    referee.changed(match.battle.game.id)


async def answer(referee: Referee, asker: Asker, fixture_id: int, claim: int, agrees: bool) -> None:
    async with referee.store.write() as transaction:
        match = await _match(transaction, asker, fixture_id)
        fixture, game = match.fixture, match.battle.game
        if claim != fixture.claims or not fixture.claim:
            raise Refusal("That result has been withdrawn, or another submitted since.")
        if agrees and match.side == fixture.claimant:
            raise Refusal("Your side submitted this result, so the other side confirms it.")
        if agrees and (await _sheet(transaction, fixture)).revision != fixture.claim_revision:
            raise Refusal("The sheet has changed since. Submit it again with /campaign result.")
        if agrees:
            await transaction.campaigns.save(replace(fixture, confirmed=True))
            await transaction.games.set_status(game.id, "closed")
            await keep_time(transaction, game.id, referee.clock())
            await transaction.letters.revise(game.id, game.step)
            news = f"🤝 <@{asker.user_id}> confirms the result, which goes into the campaign."
        else:
            await transaction.campaigns.save(replace(fixture, claim=""))
            news = f"<@{asker.user_id}> rejects that result. Mend the sheet, and submit it again."
        await transaction.letters.add(game.id, "notice", game.step, news, pings=match.opponents)
    referee.changed(game.id)

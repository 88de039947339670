"""A table's result, from its submission until it counts, and the time limit that it may outlast."""

from dataclasses import replace
from functools import partial

from bot.referee.campaign import work
from bot.referee.campaign.finding import is_marked
from bot.referee.referee import Referee
from bot.referee.schedule import DAY
from bot.referee.timekeeping import keep_time
from bot.referee.wording import when
from bot.store.campaigns import Fixture, Terms
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.game import Side
from rules.words import listed

# The least time in which to answer a result, or to submit one's own after rejecting it.
TO_ANSWER = 2 * DAY
# The longest that the war waits for a result that its players cannot have seen.
_UNSEEN = 14 * DAY


def due(terms: Terms, fixture: Fixture) -> str:
    if terms.ends_at is None or terms.paused_at is not None:
        return "when the season's time is up"
    return when(terms.ends_at + fixture.overtime)


def players(battle: Snapshot, but: Side = "") -> list[int]:
    return [seat.user_id for seat in battle.seats if seat.user_id and seat.side != but]


async def _given_time(transaction: Transaction, fixture: Fixture, now: float) -> Fixture:
    terms = await transaction.campaigns.terms(fixture.campaign_id)
    return replace(fixture, overtime=max(0, terms.overdue(now) + TO_ANSWER), warned_at=now)


def _set_aside(fixture: Fixture) -> Fixture:
    rejected = {fixture.claimant: fixture.claim} if fixture.claim else {}
    return replace(fixture, claim="", rejected=fixture.rejected | rejected)


async def enter(
    transaction: Transaction,
    battle: Snapshot,
    fixture: Fixture,
    claim: str,
    side: Side,
    revision: int,
    now: float,
) -> None:
    """A result that was waiting is rejected by this one."""
    fixture = replace(
        _set_aside(fixture),
        claims=fixture.claims + 1,
        claim=claim,
        claimant=side,
        claim_revision=revision,
        submitters=fixture.submitters + side,
        off_asked="",
    )
    await _post(transaction, battle, fixture, now)


async def _post(transaction: Transaction, battle: Snapshot, fixture: Fixture, now: float) -> None:
    await transaction.campaigns.save(await _given_time(transaction, fixture, now))
    game, pings = battle.game, players(battle, but=fixture.claimant)
    await transaction.campaigns.drop_claim_posts(fixture)
    await transaction.letters.add(game.id, "table", game.step, str(fixture.claims), pings=pings)


async def reject(transaction: Transaction, fixture: Fixture, now: float) -> str:
    """Returns what the players can do next."""
    terms = await transaction.campaigns.terms(fixture.campaign_id)
    fixture = await _given_time(transaction, _set_aside(fixture), now)
    if terms.overdue(now) >= 0 and fixture.rejected.keys() >= {"A", "B"}:
        await transaction.campaigns.save(replace(fixture, overtime=0))
        return "Both sides have had their say, and the season's time is up."
    await transaction.campaigns.save(fixture)
    deny = "To deny a mark, mend the sheet and **submit your own result** with /campaign result."
    return f"{deny} {_otherwise(terms, fixture)}"


def _otherwise(terms: Terms, fixture: Fixture) -> str:
    return (
        f"If no result is agreed, the battle is settled {due(terms, fixture)} on the marks that "
        "every submitted result shows, rejected or not. An umpire, or a server manager who is "
        "not in the war, can decide it with /campaign result."
    )


async def accept(
    transaction: Transaction, battle: Snapshot, fixture: Fixture, news: str, now: float
) -> None:
    """The steward then takes it into the war."""
    game = battle.game
    await transaction.campaigns.save(replace(fixture, confirmed=True))
    await transaction.games.set_status(game.id, "closed")
    await keep_time(transaction, game.id, now)
    await transaction.letters.revise(game.id, game.step)
    await transaction.letters.add(game.id, "notice", game.step, news, pings=players(battle))


async def call_time(referee: Referee, war: Snapshot, fixture: Fixture, battle: Snapshot) -> None:
    """On a marked sheet. Nothing on it counts until the players have had the time to deny it."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.get(fixture.sheet_id or 0)
        posted = await transaction.campaigns.claim_is_posted(fixture)
    unseen = not posted or any(s.summoned_at for s in battle.seats if s.side != fixture.claimant)
    attended = battle.game.live and bool(players(battle))
    changed = row and "" not in fixture.rejected and row.revision != fixture.claim_revision
    unsubmitted = (
        row if not fixture.claim and (not fixture.rejected or (changed and attended)) else None
    )
    position, claim = referee.position(war), fixture.claim
    if claim:
        news = "⏰ Nobody has rejected that result, so it stands, and goes into the campaign."
    elif unsubmitted:
        claim = await referee.workers.run(
            partial(work.report_marks, position, fixture.number, unsubmitted.sheet)
        )
        news = "The sheet goes into the campaign as it is marked."
    else:
        job = partial(work.report_disputed, position, fixture.number, fixture.rejected)
        claim = await referee.workers.run(job)
        news = "⚖️ No result was agreed, so only the marks that every submitted one shows count."
    async with referee.store.write() as transaction:
        if await transaction.campaigns.fixture(fixture.id) != fixture:
            return
        now = referee.clock()
        if attended and fixture.claim and unseen and fixture.overtime < _UNSEEN:
            await transaction.campaigns.save(await _given_time(transaction, fixture, now))
        elif attended and unsubmitted:
            await enter(transaction, battle, fixture, claim, "", unsubmitted.revision, now)
        else:
            await accept(transaction, battle, replace(fixture, claim=claim), news, now)
    referee.changed(battle.game.id)


async def keep_in_reach(referee: Referee, fixture: Fixture, battle: Snapshot) -> None:
    """Whoever has a seat now can mend the sheet, and answer a result in the battle's thread."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.get(fixture.sheet_id or 0)
        lost = fixture.claim and await transaction.campaigns.claim_is_posted(fixture) is None
    newcomers = [user for user in players(battle) if row and user not in row.players]
    if not (lost or newcomers):
        return
    async with referee.store.write() as transaction:
        if await transaction.campaigns.fixture(fixture.id) != fixture:
            return
        for user_id in newcomers:
            await transaction.sheets.seat(fixture.sheet_id or 0, user_id)
        if lost:
            await _post(transaction, battle, fixture, referee.clock())
    referee.wrote.set()


async def warn(transaction: Transaction, fixture: Fixture, now: float) -> None:
    """Tell a battle's players that its time is running out, and what will happen then."""
    terms = await transaction.campaigns.terms(fixture.campaign_id)
    battle = await transaction.games.standing(fixture.game_id or 0)
    ends = due(terms, fixture)
    if fixture.claim:
        then = f"A result waits for an answer, and stands {ends} unless it is rejected."
    elif fixture.rejected:
        then = f"This battle has no agreed result yet. {_otherwise(terms, fixture)}"
    elif await is_marked(transaction, fixture):
        then = f"Submit /campaign result, or the sheet is put forward as it is marked {ends}."
    elif fixture.sheet_id:
        then = f"Unless its sheet is marked, the computer finishes this battle {ends}."
    else:
        then = f"The computer finishes this battle {ends}, unless it is over by then."
    called = players(battle, but=fixture.claimant if fixture.claim else "")
    pings = [user for user in called if await transaction.players.reminders(user) != "nothing"]
    war = (await transaction.games.standing(fixture.campaign_id)).game
    to = f"{listed([f'<@{user}>' for user in pings])}: " if pings else ""
    news = f"⏳ {to}{then} To ask for longer, use /time extend in <#{war.channel_id}>."
    await transaction.campaigns.save(replace(fixture, warned_at=now))
    await transaction.letters.add(battle.game.id, "notice", battle.game.step, news, pings=pings)

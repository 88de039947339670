"""What a season's time limit does to a table whose result is not agreed."""

from dataclasses import replace
from functools import partial

from bot.features.campaigns.war import jobs
from bot.features.fixtures.series import Series
from bot.features.fixtures.table_results import accept, enter, given_time, players
from bot.referee.clock.schedule import DAY
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.fixtures import Fixture

# The longest that the war waits for a result that its players cannot have seen.
_UNSEEN = 14 * DAY


async def call_time(
    series: Series, referee: Referee, war: Snapshot, fixture: Fixture, battle: Snapshot
) -> None:
    """On a marked sheet. Nothing on it counts until the players have had the time to deny it."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.get(fixture.sheet_id or 0)
        posted = await transaction.fixtures.claim_is_posted(fixture)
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
            partial(jobs.report_marks, position, fixture.number, unsubmitted.sheet)
        )
        news = "The sheet goes into the campaign as it is marked."
    else:
        job = partial(jobs.report_disputed, position, fixture.number, fixture.rejected)
        claim = await referee.workers.run(job)
        news = "⚖️ No result was agreed, so only the marks that every submitted one shows count."
    async with referee.store.write() as transaction:
        if await transaction.fixtures.get(fixture.id) != fixture:
            return
        now = referee.clock()
        if attended and fixture.claim and unseen and fixture.overtime < _UNSEEN:
            await transaction.fixtures.save(await given_time(series, transaction, fixture, now))
        elif attended and unsubmitted:
            await enter(series, transaction, battle, fixture, claim, "", unsubmitted.revision, now)
        else:
            # What is made of the marks alone is nobody's word on who won.
            rated = bool(fixture.claim and fixture.claimant)
            await accept(transaction, battle, replace(fixture, claim=claim), news, now, rated)
    referee.changed(battle.game.id)

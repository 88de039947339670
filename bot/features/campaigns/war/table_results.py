"""A table's result, from its submission until it counts, and the time limit that it may outlast."""

from dataclasses import replace
from functools import partial

from bot.features.campaigns.war import jobs
from bot.features.campaigns.war.finding import is_marked
from bot.referee.deadlines import keep_time
from bot.referee.referee import Referee
from bot.referee.schedule import DAY
from bot.referee.wording import when
from bot.store.campaigns import CampaignBattle, Terms
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.game import Side
from rules.words import listed

# The least time in which to answer a result, or to submit one's own after rejecting it.
TO_ANSWER = 2 * DAY
# The longest that the war waits for a result that its players cannot have seen.
_UNSEEN = 14 * DAY


def due(terms: Terms, campaign_battle: CampaignBattle) -> str:
    if terms.ends_at is None or terms.paused_at is not None:
        return "when the season's time is up"
    return when(terms.ends_at + campaign_battle.overtime)


def players(battle: Snapshot, but: Side = "") -> list[int]:
    return [seat.user_id for seat in battle.seats if seat.user_id and seat.side != but]


async def _given_time(
    transaction: Transaction, campaign_battle: CampaignBattle, now: float
) -> CampaignBattle:
    terms = await transaction.campaigns.terms(campaign_battle.campaign_id)
    return replace(campaign_battle, overtime=max(0, terms.overdue(now) + TO_ANSWER), warned_at=now)


def _set_aside(campaign_battle: CampaignBattle) -> CampaignBattle:
    rejected = {campaign_battle.claimant: campaign_battle.claim} if campaign_battle.claim else {}
    return replace(campaign_battle, claim="", rejected=campaign_battle.rejected | rejected)


async def enter(
    transaction: Transaction,
    battle: Snapshot,
    campaign_battle: CampaignBattle,
    claim: str,
    side: Side,
    revision: int,
    now: float,
) -> None:
    """A result that was waiting is rejected by this one."""
    campaign_battle = replace(
        _set_aside(campaign_battle),
        claims=campaign_battle.claims + 1,
        claim=claim,
        claimant=side,
        claim_revision=revision,
        submitters=campaign_battle.submitters + side,
        off_asked="",
    )
    await _post(transaction, battle, campaign_battle, now)


async def _post(
    transaction: Transaction, battle: Snapshot, campaign_battle: CampaignBattle, now: float
) -> None:
    await transaction.campaigns.save(await _given_time(transaction, campaign_battle, now))
    game, pings = battle.game, players(battle, but=campaign_battle.claimant)
    await transaction.campaigns.drop_claim_posts(campaign_battle)
    await transaction.outbox.add(
        game.id, "table", game.step, str(campaign_battle.claims), pings=pings
    )


async def reject(transaction: Transaction, campaign_battle: CampaignBattle, now: float) -> str:
    """Returns what the players can do next."""
    terms = await transaction.campaigns.terms(campaign_battle.campaign_id)
    campaign_battle = await _given_time(transaction, _set_aside(campaign_battle), now)
    if terms.overdue(now) >= 0 and campaign_battle.rejected.keys() >= {"A", "B"}:
        await transaction.campaigns.save(replace(campaign_battle, overtime=0))
        return "Both sides have had their say, and the season's time is up."
    await transaction.campaigns.save(campaign_battle)
    deny = "To deny a mark, mend the sheet and **submit your own result** with /campaign result."
    return f"{deny} {_otherwise(terms, campaign_battle)}"


def _otherwise(terms: Terms, campaign_battle: CampaignBattle) -> str:
    return (
        f"If no result is agreed, the battle is settled {due(terms, campaign_battle)} "
        "on the marks that "
        "every submitted result shows, rejected or not. An umpire, or a server manager who is "
        "not in the war, can decide it with /campaign result."
    )


async def accept(
    transaction: Transaction,
    battle: Snapshot,
    campaign_battle: CampaignBattle,
    news: str,
    now: float,
) -> None:
    """Mark the result as agreed. `WarProgress` then takes it into the campaign."""
    game = battle.game
    await transaction.campaigns.save(replace(campaign_battle, confirmed=True))
    await transaction.games.set_status(game.id, "closed")
    await keep_time(transaction, game.id, now)
    await transaction.outbox.revise(game.id, game.step)
    await transaction.outbox.add(game.id, "notice", game.step, news, pings=players(battle))


async def call_time(
    referee: Referee, war: Snapshot, campaign_battle: CampaignBattle, battle: Snapshot
) -> None:
    """On a marked sheet. Nothing on it counts until the players have had the time to deny it."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.get(campaign_battle.sheet_id or 0)
        posted = await transaction.campaigns.claim_is_posted(campaign_battle)
    unseen = not posted or any(
        s.summoned_at for s in battle.seats if s.side != campaign_battle.claimant
    )
    attended = battle.game.live and bool(players(battle))
    changed = (
        row
        and "" not in campaign_battle.rejected
        and row.revision != campaign_battle.claim_revision
    )
    unsubmitted = (
        row
        if not campaign_battle.claim and (not campaign_battle.rejected or (changed and attended))
        else None
    )
    position, claim = referee.position(war), campaign_battle.claim
    if claim:
        news = "⏰ Nobody has rejected that result, so it stands, and goes into the campaign."
    elif unsubmitted:
        claim = await referee.workers.run(
            partial(jobs.report_marks, position, campaign_battle.number, unsubmitted.sheet)
        )
        news = "The sheet goes into the campaign as it is marked."
    else:
        job = partial(
            jobs.report_disputed, position, campaign_battle.number, campaign_battle.rejected
        )
        claim = await referee.workers.run(job)
        news = "⚖️ No result was agreed, so only the marks that every submitted one shows count."
    async with referee.store.write() as transaction:
        if await transaction.campaigns.campaign_battle(campaign_battle.id) != campaign_battle:
            return
        now = referee.clock()
        if attended and campaign_battle.claim and unseen and campaign_battle.overtime < _UNSEEN:
            await transaction.campaigns.save(await _given_time(transaction, campaign_battle, now))
        elif attended and unsubmitted:
            await enter(transaction, battle, campaign_battle, claim, "", unsubmitted.revision, now)
        else:
            await accept(transaction, battle, replace(campaign_battle, claim=claim), news, now)
    referee.changed(battle.game.id)


async def keep_in_reach(
    referee: Referee, campaign_battle: CampaignBattle, battle: Snapshot
) -> None:
    """Whoever has a seat now can mend the sheet, and answer a result in the battle's thread."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.get(campaign_battle.sheet_id or 0)
        lost = (
            campaign_battle.claim
            and await transaction.campaigns.claim_is_posted(campaign_battle) is None
        )
    newcomers = [user for user in players(battle) if row and user not in row.players]
    if not (lost or newcomers):
        return
    async with referee.store.write() as transaction:
        if await transaction.campaigns.campaign_battle(campaign_battle.id) != campaign_battle:
            return
        for user_id in newcomers:
            await transaction.sheets.seat(campaign_battle.sheet_id or 0, user_id)
        if lost:
            await _post(transaction, battle, campaign_battle, referee.clock())
    referee.wrote.set()


async def warn(transaction: Transaction, campaign_battle: CampaignBattle, now: float) -> None:
    """Tell a battle's players that its time is running out, and what will happen then."""
    terms = await transaction.campaigns.terms(campaign_battle.campaign_id)
    battle = await transaction.games.standing(campaign_battle.game_id or 0)
    ends = due(terms, campaign_battle)
    if campaign_battle.claim:
        then = f"A result waits for an answer, and stands {ends} unless it is rejected."
    elif campaign_battle.rejected:
        then = f"This battle has no agreed result yet. {_otherwise(terms, campaign_battle)}"
    elif await is_marked(transaction, campaign_battle):
        then = f"Submit /campaign result, or the sheet is put forward as it is marked {ends}."
    elif campaign_battle.sheet_id:
        then = f"Unless its sheet is marked, the computer finishes this battle {ends}."
    else:
        then = f"The computer finishes this battle {ends}, unless it is over by then."
    called = players(battle, but=campaign_battle.claimant if campaign_battle.claim else "")
    pings = [user for user in called if await transaction.players.reminders(user) != "nothing"]
    war = (await transaction.games.standing(campaign_battle.campaign_id)).game
    to = f"{listed([f'<@{user}>' for user in pings])}: " if pings else ""
    news = f"⏳ {to}{then} To ask for longer, use /time extend in <#{war.channel_id}>."
    await transaction.campaigns.save(replace(campaign_battle, warned_at=now))
    await transaction.outbox.add(battle.game.id, "notice", battle.game.step, news, pings=pings)

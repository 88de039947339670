"""What a game master's acts mean while a campaign waits for its battles."""

from dataclasses import replace

from bot.features.campaigns.war.battles import give_to_computer
from bot.features.campaigns.war.finding import is_marked
from bot.features.campaigns.war.opening import MOST_BATTLE_DAYS
from bot.features.campaigns.war.table_results import TO_ANSWER
from bot.referee.requests.plan import Case, Plan
from bot.referee.schedule import DAY, tell_length
from bot.referee.wording import when
from bot.store.database import Transaction
from bot.store.records import Clock
from rules.errors import Refusal


async def extend(case: Case, length: float, clock: Clock) -> Plan:
    game, now = case.snapshot.game, case.referee.clock()
    async with case.referee.store.read() as transaction:
        ends_at = max((await transaction.campaigns.terms(game.id)).ends_at or now, now) + length
    if ends_at - now > 2 * MOST_BATTLE_DAYS * DAY:
        raise Refusal(f"A season's end may be at most {2 * MOST_BATTLE_DAYS} days away.")
    news = f"has given this season's battles {tell_length(length)} more. They end {when(ends_at)}"

    async def commit(transaction: Transaction) -> None:
        await transaction.clocks.set(game.id, clock)
        await _end_at(transaction, game.id, ends_at)

    return Plan(news, commit)


def resolve(case: Case) -> Plan:
    game, now = case.snapshot.game, case.referee.clock()
    if case.snapshot.clock.paused:
        raise Refusal("The campaign is paused. Resume it first.")
    what = "the computer finish this season's battles now"
    return Plan(f"has had {what}", lambda each: _end_at(each, game.id, now), f"have {what}")


async def finish(case: Case) -> Plan | None:
    """A campaign needs each battle's result. None if this is no campaign's battle."""
    async with case.referee.store.read() as transaction:
        if (
            campaign_battle := await transaction.campaigns.fought_as(case.snapshot.game.id)
        ) is None:
            return None
        marked = await is_marked(transaction, campaign_battle)
    what = "the computer finish this battle for both sides"
    what = (
        "this battle settled now, by its submitted results or else by its sheet" if marked else what
    )
    return Plan(
        f"has had {what}", lambda each: give_to_computer(each, case.snapshot), f"have {what}"
    )


async def _end_at(transaction: Transaction, game_id: int, moment: float) -> None:
    terms = await transaction.campaigns.terms(game_id)
    await transaction.campaigns.set_terms(replace(terms, ends_at=moment, shut_at=None))
    for campaign_battle in await transaction.campaigns.open_campaign_battles(game_id):
        # The time that was given for answering a table's result is not taken back.
        given = (terms.ends_at or moment) + campaign_battle.overtime - moment
        left = (
            min(max(given, 0), TO_ANSWER)
            if campaign_battle.claim or campaign_battle.rejected
            else 0
        )
        await transaction.campaigns.save(replace(campaign_battle, overtime=left))

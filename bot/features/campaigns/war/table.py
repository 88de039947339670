"""A campaign's battle fought on a real table: both sides agree to it, and then to its result."""

from dataclasses import dataclass, replace
from functools import partial

from bot.features.campaigns.hooks import CampaignBattleHooks
from bot.features.campaigns.war import jobs, table_results
from bot.features.campaigns.war.battles import leave_table
from bot.features.campaigns.war.finding import (
    find_campaign_battle,
    is_marked,
    open_campaign_battles,
    table_side,
)
from bot.features.table.sheet import saved_sheets
from bot.referee.asker import Asker, find_player, playing
from bot.referee.deadlines import hold
from bot.referee.referee import Referee
from bot.referee.seats import read_side, show_up
from bot.store.campaigns import CampaignBattle
from bot.store.database import Transaction
from bot.store.records import Snapshot
from bot.store.sheets import SheetRow
from rules.campaign.battles import Report
from rules.errors import Refusal
from rules.game import Side

DRAW = "draw"
# By each side.
MOST_CLAIMS = 20
_MOVED = "The battle changed just then. Try that again."


@dataclass(frozen=True)
class Match:
    war: Snapshot
    campaign_battle: CampaignBattle
    battle: Snapshot
    # The asker's, on the table. An umpire has none.
    side: Side

    @property
    def opponents(self) -> list[int]:
        return table_results.players(self.battle, but=self.side)


async def _match(
    transaction: Transaction, asker: Asker, campaign_battle_id: int | None, or_umpire: bool = False
) -> Match:
    if or_umpire and (match := await _umpired(transaction, asker, campaign_battle_id)):
        return match
    war, campaign_battle, side = await find_campaign_battle(transaction, asker, campaign_battle_id)
    battle = (
        await transaction.games.snapshot(campaign_battle.game_id)
        if campaign_battle.game_id
        else None
    )
    if battle is None or battle.game.status == "lobby":
        raise Refusal("That battle's thread is not open yet.")
    if not battle.game.live:
        raise Refusal("That battle is over.")
    return Match(war, campaign_battle, battle, side)


async def _umpired(
    transaction: Transaction, asker: Asker, campaign_battle_id: int | None
) -> Match | None:
    war, campaign_battles = await open_campaign_battles(transaction, asker, campaign_battle_id)
    for campaign_battle in campaign_battles:
        battle = (
            await transaction.games.snapshot(campaign_battle.game_id)
            if campaign_battle.game_id
            else None
        )
        if battle and battle.game.live and battle.game.channel_id == asker.channel_id:
            runs_it = asker.manager or asker.user_id in (war.game.master_id, battle.game.master_id)
            if runs_it and not await CampaignBattleHooks().side_taken(
                transaction, battle, asker.user_id
            ):
                return Match(war, campaign_battle, battle, "")
    return None


async def _tell(transaction: Transaction, match: Match, what: str, pings: list[int]) -> None:
    game = match.battle.game
    await transaction.outbox.add(game.id, "table", game.step, what, pings=pings)


async def propose(referee: Referee, asker: Asker, campaign_battle_id: int | None) -> bool:
    """True once both sides have asked, and the sheet is open."""
    async with referee.store.read() as transaction:
        match = await _match(transaction, asker, campaign_battle_id)
    campaign_battle, game = match.campaign_battle, match.battle.game
    if campaign_battle.sheet_id:
        raise Refusal("It is already on a table. /sheet show in its thread has the sheet.")
    if not match.opponents or not match.battle.seat_of(asker.user_id):
        raise Refusal("A table needs a player on each side, and the computer has one of them.")
    if campaign_battle.table_asked == match.side:
        raise Refusal("Your side has asked already. It waits for the other to agree.")
    job = partial(jobs.sheet_for, referee.position(match.battle))
    sheet = await referee.workers.run(job, urgent=True) if campaign_battle.table_asked else None
    async with referee.store.write() as transaction:
        now = await _match(transaction, asker, campaign_battle.id)
        if (now.campaign_battle, now.battle.game) != (campaign_battle, game):
            raise Refusal(_MOVED)
        await show_up(transaction, now.battle, playing(now.battle, asker.user_id))
        if sheet is None:
            await transaction.campaigns.save(replace(campaign_battle, table_asked=match.side))
            await _tell(transaction, match, "asked", match.opponents)
        else:
            players = table_results.players(match.battle)
            place = game.guild_id, game.channel_id
            row = await saved_sheets.begin(transaction, *place, game.name, sheet, players)
            await transaction.campaigns.save(
                replace(campaign_battle, sheet_id=row.id, claim_revision=0)
            )
            await hold(transaction, game.id, True, referee.clock())
            await _tell(transaction, match, "agreed", players)
    referee.changed(game.id)
    return sheet is not None


async def abandon(referee: Referee, asker: Asker, campaign_battle_id: int | None) -> bool:
    """False if it waits for the other side, as giving up a marked sheet does."""
    async with referee.store.write() as transaction:
        match = await _match(transaction, asker, campaign_battle_id)
        campaign_battle, game = match.campaign_battle, match.battle.game
        if not campaign_battle.table_asked:
            raise Refusal("Nobody has asked to fight this battle on a table.")
        if campaign_battle.off_asked == match.side:
            raise Refusal("Your side has asked already. It waits for the other to agree.")
        done = bool(campaign_battle.off_asked) or not await is_marked(transaction, campaign_battle)
        if done:
            await leave_table(transaction, campaign_battle, referee.clock())
            news = f"<@{asker.user_id}> wants no table, so this battle goes on by post."
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=match.opponents)
        else:
            await transaction.campaigns.save(replace(campaign_battle, off_asked=match.side))
            await _tell(transaction, match, "off", match.opponents)
    referee.changed(game.id)
    return done


async def _sheet(transaction: Transaction, campaign_battle: CampaignBattle) -> SheetRow:
    if not campaign_battle.sheet_id:
        raise Refusal(
            "This battle is not on a table. Both sides ask for that with /campaign table."
        )
    if row := await transaction.sheets.get(campaign_battle.sheet_id):
        return row
    raise Refusal("Its sheet is gone. Use /campaign table off: True, and then ask again.")


async def submit(referee: Referee, asker: Asker, winner: str) -> bool:
    """True if it counts at once, as an umpire's does."""
    async with referee.store.read() as transaction:
        match = await _match(transaction, asker, None, or_umpire=True)
        row = await _sheet(transaction, match.campaign_battle)
        terms = await transaction.campaigns.terms(match.war.game.id)
    campaign_battle, battle, drawn = (
        match.campaign_battle,
        match.battle,
        winner.strip().casefold() == DRAW,
    )
    if match.side:
        _require_say(campaign_battle, match.side, late=terms.overdue(referee.clock()) >= 0)
    side = None if drawn else read_side(battle.game.summary, winner)
    job = partial(
        jobs.report_sheet, referee.position(match.war), campaign_battle.number, row.sheet, side
    )
    claim = await referee.workers.run(job, urgent=True)
    async with referee.store.write() as transaction:
        if await transaction.campaigns.campaign_battle(campaign_battle.id) != campaign_battle:
            raise Refusal(_MOVED)
        now = referee.clock()
        if match.side:
            await table_results.enter(
                transaction, battle, campaign_battle, claim, match.side, row.revision, now
            )
        else:
            news = (
                f"⚖️ <@{asker.user_id}> decides the result as umpire, from the sheet as it stands."
            )
            await table_results.accept(
                transaction, battle, replace(campaign_battle, claim=claim), news, now
            )
    referee.changed(battle.game.id)
    return not match.side


def _require_say(campaign_battle: CampaignBattle, side: Side, late: bool) -> None:
    if campaign_battle.submitters.count(side) >= MOST_CLAIMS:
        raise Refusal(f"Your side has submitted {MOST_CLAIMS} results, which is the most.")
    if late and (
        side in campaign_battle.rejected
        or (campaign_battle.claim and campaign_battle.claimant == side)
    ):
        raise Refusal(
            "The season's time is up, and your side has submitted its result already. "
            "The other side can submit one, or an umpire can decide."
        )


async def concede(referee: Referee, asker: Asker) -> bool:
    """A marked sheet counts even so, as a result for the other side. False if it is not marked."""
    async with referee.store.read() as transaction:
        await find_player(transaction, asker)
        match = await _match(transaction, asker, None)
        campaign_battle = match.campaign_battle
        if not await is_marked(transaction, campaign_battle):
            return False
        row = await _sheet(transaction, campaign_battle)
    other = "B" if match.side == "A" else "A"
    theirs = (
        campaign_battle.claim
        and campaign_battle.claimant == other
        and campaign_battle.claim_revision == row.revision
    )
    named = Report.model_validate_json(campaign_battle.claim).winner if theirs else None
    if named and table_side(campaign_battle, named) == other:
        await answer(referee, asker, campaign_battle.id, campaign_battle.claims, True)
    else:
        await submit(referee, asker, other)
    return True


async def answer(
    referee: Referee, asker: Asker, campaign_battle_id: int, claim: int, agrees: bool
) -> None:
    async with referee.store.write() as transaction:
        match = await _match(transaction, asker, campaign_battle_id, or_umpire=True)
        campaign_battle, game, now = match.campaign_battle, match.battle.game, referee.clock()
        if claim != campaign_battle.claims or not campaign_battle.claim:
            raise Refusal("That result has been withdrawn, or another submitted since.")
        if agrees and match.side and campaign_battle.claimant in (match.side, ""):
            raise Refusal("Your side submitted this result, so the other side confirms it.")
        if (
            agrees
            and (await _sheet(transaction, campaign_battle)).revision
            != campaign_battle.claim_revision
        ):
            raise Refusal(
                "The sheet has changed since. Submit it again with /campaign result, "
                "or else this result stands unless it is rejected."
            )
        if agrees:
            news = f"🤝 <@{asker.user_id}> confirms the result, which goes into the campaign."
            await table_results.accept(transaction, match.battle, campaign_battle, news, now)
        else:
            then = await table_results.reject(transaction, campaign_battle, now)
            news = f"<@{asker.user_id}> rejects that result. {then}"
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=match.opponents)
    referee.changed(game.id)
    referee.changed(match.war.game.id)

"""Which campaign, or which of its battles, a command is about."""

from bot.referee.asker import Asker, find
from bot.store.campaigns import CampaignBattle
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.errors import Refusal
from rules.game import Side

NOUN = "campaign"


async def near(transaction: Transaction, asker: Asker) -> Snapshot | None:
    """The campaign in this channel, or the one whose battle this thread holds."""
    here = await (find(transaction, asker) if asker.stamp else _latest(transaction, asker))
    if here is None or here.game.noun == NOUN:
        return here
    campaign_battle = await transaction.campaigns.fought_as(here.game.id)
    return (
        await transaction.games.snapshot(campaign_battle.campaign_id) if campaign_battle else None
    )


async def _latest(transaction: Transaction, asker: Asker) -> Snapshot | None:
    return await transaction.games.in_channel(asker.channel_id)


async def find_campaign(transaction: Transaction, asker: Asker) -> Snapshot:
    if snapshot := await near(transaction, asker):
        return snapshot
    raise Refusal("There is no campaign in this channel. Open one with /campaign new.")


async def require_here(transaction: Transaction, asker: Asker) -> None:
    if (await find_campaign(transaction, asker)).game.channel_id != asker.channel_id:
        raise Refusal(
            "That belongs in the campaign's own channel. "
            "This thread holds one of its battles, which takes /orders and /battle."
        )


async def open_campaign_battles(
    transaction: Transaction, asker: Asker, campaign_battle_id: int | None
) -> tuple[Snapshot, list[CampaignBattle]]:
    """The open battles that may be meant: a button's, this thread's, or all."""
    war, here = await find_campaign(transaction, asker), await _latest(transaction, asker)
    campaign_battles = (
        await transaction.campaigns.open_campaign_battles(war.game.id) if war.game.live else []
    )
    if campaign_battle_id:
        campaign_battles = [each for each in campaign_battles if each.id == campaign_battle_id]
    elif here and here.game.id != war.game.id:
        campaign_battles = [each for each in campaign_battles if each.game_id == here.game.id]
    if not campaign_battles:
        raise Refusal("That battle is over." if war.game.held else "No battle is being fought.")
    return war, campaign_battles


async def find_campaign_battle(
    transaction: Transaction, asker: Asker, campaign_battle_id: int | None
) -> tuple[Snapshot, CampaignBattle, Side]:
    """The asker's battle, and their side of its table: by their seat there, or their faction."""
    war, campaign_battles = await open_campaign_battles(transaction, asker, campaign_battle_id)
    faction, mine = war.side_of(asker.user_id), []
    for campaign_battle in campaign_battles:
        battle = (
            await transaction.games.snapshot(campaign_battle.game_id)
            if campaign_battle.game_id
            else None
        )
        if side := battle.side_of(asker.user_id) if battle else None:
            mine.append((campaign_battle, side))
        elif faction in campaign_battle.factions:
            mine.append((campaign_battle, table_side(campaign_battle, faction)))
    if not mine:
        raise Refusal("That is for the factions in the battle, and yours is not one.")
    if mine[1:]:
        raise Refusal("Your faction has several battles open. Use that in the thread of one.")
    return war, *mine[0]


async def is_marked(transaction: Transaction, campaign_battle: CampaignBattle) -> bool:
    """Whether it is on a table, and something has happened there that must not be lost."""
    row = (
        await transaction.sheets.get(campaign_battle.sheet_id) if campaign_battle.sheet_id else None
    )
    return bool((row and row.revision) or campaign_battle.claim or campaign_battle.rejected)


def table_side(campaign_battle: CampaignBattle, faction: Side) -> Side:
    return "AB"[campaign_battle.factions.index(faction)]


def commanders(war: Snapshot, campaign_battle: CampaignBattle, faction: Side) -> list[int]:
    """The players who will fight it for a faction."""
    seats = (seat for seat in war.team(faction) if seat.number not in campaign_battle.handed)
    return [seat.user_id for seat in seats if seat.user_id]


def unmanned(war: Snapshot, campaign_battle: CampaignBattle) -> bool:
    return not any(
        commanders(war, campaign_battle, faction) for faction in campaign_battle.factions
    )

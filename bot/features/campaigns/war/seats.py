"""Who plays and who runs a campaign does so in its open battles too."""

from bot.features.campaigns.war.finding import NOUN, table_side
from bot.referee.asker import Worded
from bot.store.campaigns import CampaignBattle
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from rules.game import Side


def sworn_as(war: Snapshot, campaign_battle: CampaignBattle, faction: Side) -> Side:
    """Nobody in the war is neutral in its battles: none may change sides, or umpire unchecked."""
    fights = faction in campaign_battle.factions
    return table_side(campaign_battle, faction) if fights else war.game.summary.sides[faction]


async def bind(
    transaction: Transaction,
    war: Snapshot,
    campaign_battle: CampaignBattle,
    game_id: int,
    user_id: int,
) -> None:
    """Whoever has played for a faction, or was appointed by one, is as partial in a battle."""
    if faction := await transaction.players.party(war.game.id, user_id):
        await transaction.games.swear(game_id, user_id, sworn_as(war, campaign_battle, faction))


async def side_taken(transaction: Transaction, snapshot: Snapshot, user_id: int) -> Side | None:
    """Giving up a seat makes no umpire of a player. Nor does handing the role to a friend."""
    game = snapshot.game
    if side := snapshot.eyes_of(user_id) or await transaction.players.party(game.id, user_id):
        return side
    campaign_battle = await transaction.campaigns.fought_as(game.id)
    if campaign_battle and (
        faction := await transaction.players.party(campaign_battle.campaign_id, user_id)
    ):
        return sworn_as(
            await transaction.games.standing(campaign_battle.campaign_id), campaign_battle, faction
        )
    return None


async def rivals(transaction: Transaction, snapshot: Snapshot, side: Side | None) -> list[Seat]:
    """The other sides' seats, but for the computer's and those of factions at peace."""
    game = snapshot.game
    others = [seat for seat in snapshot.seats if seat.side != side and not seat.computer]
    if game.noun != NOUN or game.status != "running":
        return others
    fighting = {
        f
        for each in await transaction.campaigns.open_campaign_battles(game.id)
        for f in each.factions
    }
    # Between a season's step and the calling of its battles, those in them are in neither list.
    settled = bool(fighting) or snapshot.step.kind != "orders"
    at_war = fighting | snapshot.step.owes.keys()
    return [seat for seat in others if seat.side in at_war] if settled else others


async def has_bystanders(transaction: Transaction, battle: Snapshot, user_id: int) -> bool:
    """Whether a battle's campaign has players of other factions, who have no say in the battle."""
    if battle.campaign_id is None:
        return False
    war = await transaction.games.standing(battle.campaign_id)
    faction = await transaction.players.party(war.game.id, user_id)
    fighting = {war.side_of(seat.user_id) for seat in battle.seats if seat.user_id}
    return any(
        s.user_id and s.side not in fighting for s in await rivals(transaction, war, faction)
    )


async def live_battles(
    transaction: Transaction, campaign_id: int
) -> list[tuple[CampaignBattle, Snapshot]]:
    campaign_battles = await transaction.campaigns.open_campaign_battles(campaign_id)
    fought = [
        (f, await transaction.games.standing(f.game_id)) for f in campaign_battles if f.game_id
    ]
    return [(campaign_battle, battle) for campaign_battle, battle in fought if battle.game.live]


async def require_enlisted(
    transaction: Transaction, game_id: int, user_id: int, side: Side | None
) -> None:
    """A seat in a campaign's battle is for the players of the faction whose ships it commands."""
    campaign_battle = await transaction.campaigns.fought_as(game_id)
    if campaign_battle is None:
        return
    war = await transaction.games.standing(campaign_battle.campaign_id)
    factions = [
        each
        for each in campaign_battle.factions
        if side in (None, table_side(campaign_battle, each))
    ]
    if war.side_of(user_id) not in factions:
        raise Worded(
            "In a campaign's battle, a seat is only for the players of its faction. "
            f"If the faction has room, use /campaign join in <#{war.game.channel_id}>."
        )


async def hand_down(transaction: Transaction, war: Snapshot, heir: int) -> None:
    """A new game master takes over the battles, but for any that was given its own."""
    for campaign_battle, battle in await live_battles(transaction, war.game.id):
        game = battle.game
        if game.master_id == war.game.master_id:
            await bind(transaction, war, campaign_battle, game.id, heir)
            party = await transaction.players.party(game.id, heir)
            await transaction.players.appoint(game.id, heir, party)
            umpired = battle.seat_of(heir) is None
            await transaction.games.update(game.id, master_id=heir, umpired=umpired)
            news = f"⚖️ As in the campaign, <@{heir}> is now the game master."
            await transaction.outbox.add(game.id, "notice", game.step, news)


async def follow(
    transaction: Transaction, war: Snapshot, old: Seat, new: Seat
) -> list[tuple[Snapshot, Seat]]:
    """Announces the change in each battle, and returns the seats there that must go with it."""
    following = []
    for campaign_battle, battle in await live_battles(transaction, war.game.id):
        game, side = battle.game, sworn_as(war, campaign_battle, old.side)
        if new.user_id:
            sworn = await transaction.games.allegiance(game.id, new.user_id)
            if battle.seat_of(new.user_id) or sworn not in (None, side):
                continue
        held = (s for s in battle.team(side) if s.user_id == old.user_id)
        theirs = min(held, key=lambda seat: seat.computer != old.computer, default=None)
        if theirs and (theirs.user_id, theirs.computer) != (new.user_id, new.computer):
            following.append((battle, theirs))
            who = f"<@{new.user_id}>" if new.user_id else "the computer"
            news = f"As in the campaign, {who} takes over a seat on side {side}."
            if new.empty:
                news = f"<@{old.user_id}> has left the campaign, and so a seat here is empty."
            pings = [new.user_id] if new.user_id else []
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=pings)
        elif new.user_id:
            await transaction.games.swear(game.id, new.user_id, side)
    return following

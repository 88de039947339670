"""A campaign's seat that changes hands does so in its open battles too."""

from bot.referee.campaign.finding import table_side
from bot.store.campaigns import Fixture
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from rules.game import Side


def sworn_as(war: Snapshot, fixture: Fixture, faction: Side) -> Side:
    """Nobody in the war is neutral in its battles: none may change sides, or umpire unchecked."""
    fights = faction in fixture.factions
    return table_side(fixture, faction) if fights else war.game.billing.sides[faction]


async def follow(
    transaction: Transaction, war: Snapshot, old: Seat, new: Seat
) -> list[tuple[Snapshot, Seat]]:
    """Announces the change in each battle, and returns the seats there that must go with it."""
    following = []
    for fixture in await transaction.campaigns.open_fixtures(war.game.id):
        battle = await transaction.games.snapshot(fixture.game_id) if fixture.game_id else None
        if battle is None or not battle.game.live:
            continue
        game, side = battle.game, sworn_as(war, fixture, old.side)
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
            await transaction.letters.add(game.id, "notice", game.step, news, pings=pings)
        elif new.user_id:
            await transaction.games.swear(game.id, new.user_id, side)
    return following

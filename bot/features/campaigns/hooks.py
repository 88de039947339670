"""What the referee does otherwise for a campaign and its battles than for any parent's."""

from bot.features.campaigns.war.series import Seasons
from bot.features.fixtures.hooks import FixtureHooks, ParentHooks
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from rules.game import Side


class CampaignHooks(ParentHooks):
    series = Seasons()
    nothing_owed = "Your faction has made peace, and gives no more orders."
    secret_faults = "To say what is wrong would tell the faction's secrets."

    async def rivals(
        self, transaction: Transaction, snapshot: Snapshot, side: Side | None
    ) -> list[Seat]:
        """The other sides' seats, but for the computer's and those of factions at peace."""
        game = snapshot.game
        others = await super().rivals(transaction, snapshot, side)
        if game.status != "running":
            return others
        fighting = {
            f for each in await transaction.fixtures.open_in(game.id) for f in each.factions
        }
        # Between a season's step and the calling of its battles, those in them are in neither list.
        settled = bool(fighting) or snapshot.step.kind != "orders"
        at_war = fighting | snapshot.step.owes.keys()
        return [seat for seat in others if seat.side in at_war] if settled else others


class CampaignBattleHooks(FixtureHooks):
    no_seat = (
        "In a campaign's battle, a seat is only for the players of its faction. "
        "If the faction has room, use /campaign join in {channel}."
    )
    no_draw = "Only a battle that is no campaign's can be drawn by agreement."
    on_misses = "the computer takes over"

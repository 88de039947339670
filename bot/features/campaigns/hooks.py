"""What the referee does otherwise for a campaign, and for a battle that is part of one."""

from dataclasses import replace

from bot.features.campaigns.war.battles import (
    bind,
    call_off,
    close_sheet,
    give_to_computer,
    live_battles,
    sworn_as,
)
from bot.features.campaigns.war.finding import is_marked, table_side
from bot.features.campaigns.war.opening import MOST_BATTLE_DAYS
from bot.features.campaigns.war.table_results import TO_ANSWER
from bot.referee.asker import Worded
from bot.referee.hooks import Hooks
from bot.referee.requests.plan import Case, Plan
from bot.referee.schedule import DAY, tell_length
from bot.referee.wording import when
from bot.store.database import Transaction
from bot.store.records import Clock, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Side


class CampaignHooks(Hooks):
    """Whoever plays or runs a campaign does so in its open battles too."""

    opens_threads = True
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
            f
            for each in await transaction.campaigns.open_campaign_battles(game.id)
            for f in each.factions
        }
        # Between a season's step and the calling of its battles, those in them are in neither list.
        settled = bool(fighting) or snapshot.step.kind != "orders"
        at_war = fighting | snapshot.step.owes.keys()
        return [seat for seat in others if seat.side in at_war] if settled else others

    async def seat_changed(
        self, transaction: Transaction, snapshot: Snapshot, old: Seat, new: Seat
    ) -> list[tuple[Snapshot, Seat]]:
        """Announces the change in each battle, and returns the seats there that must go with it."""
        following = []
        for campaign_battle, battle in await live_battles(transaction, snapshot.game.id):
            game, side = battle.game, sworn_as(snapshot, campaign_battle, old.side)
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

    async def master_changed(self, transaction: Transaction, snapshot: Snapshot, heir: int) -> None:
        """A new game master takes over the battles, but for any that was given its own."""
        for campaign_battle, battle in await live_battles(transaction, snapshot.game.id):
            game = battle.game
            if game.master_id == snapshot.game.master_id:
                await bind(transaction, snapshot, campaign_battle, game.id, heir)
                party = await transaction.players.party(game.id, heir)
                await transaction.players.appoint(game.id, heir, party)
                umpired = battle.seat_of(heir) is None
                await transaction.games.update(game.id, master_id=heir, umpired=umpired)
                news = f"⚖️ As in the campaign, <@{heir}> is now the game master."
                await transaction.outbox.add(game.id, "notice", game.step, news)

    async def before_act(
        self, transaction: Transaction, snapshot: Snapshot, act: str, now: float
    ) -> None:
        if act == "rewind":
            await call_off(transaction, snapshot.game.id, now, "The campaign is rewound")
        elif act == "delete":
            for campaign_battle in await transaction.campaigns.campaign_battles(snapshot.game.id):
                await close_sheet(transaction, campaign_battle)
                if campaign_battle.game_id:
                    await transaction.games.delete(campaign_battle.game_id)

    async def extend(self, case: Case, length: float, clock: Clock) -> Plan | None:
        """While it waits for its battles, it is their time that is extended."""
        if not case.snapshot.game.held:
            return None
        game, now = case.snapshot.game, case.referee.clock()
        async with case.referee.store.read() as transaction:
            ends_at = max((await transaction.campaigns.terms(game.id)).ends_at or now, now) + length
        if ends_at - now > 2 * MOST_BATTLE_DAYS * DAY:
            raise Refusal(f"A season's end may be at most {2 * MOST_BATTLE_DAYS} days away.")
        news = (
            f"has given this season's battles {tell_length(length)} more. They end {when(ends_at)}"
        )

        async def commit(transaction: Transaction) -> None:
            await transaction.clocks.set(game.id, clock)
            await _end_at(transaction, game.id, ends_at)

        return Plan(news, commit)

    async def resolve(self, case: Case) -> Plan | None:
        """While it waits for its battles, it is they that are finished."""
        if not case.snapshot.game.held:
            return None
        game, now = case.snapshot.game, case.referee.clock()
        if case.snapshot.clock.paused:
            raise Refusal("The campaign is paused. Resume it first.")
        what = "the computer finish this season's battles now"
        return Plan(f"has had {what}", lambda each: _end_at(each, game.id, now), f"have {what}")


class CampaignBattleHooks(Hooks):
    """The rest of the campaign waits for this battle, and pays for its result."""

    delay_days = 2

    async def side_taken(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int
    ) -> Side | None:
        """Nobody who has a faction in the campaign is neutral in its battles."""
        if side := await super().side_taken(transaction, snapshot, user_id):
            return side
        campaign_battle = await transaction.campaigns.fought_as(snapshot.game.id)
        if campaign_battle is None:
            return None
        war = await transaction.games.standing(campaign_battle.campaign_id)
        faction = await transaction.players.party(war.game.id, user_id)
        return sworn_as(war, campaign_battle, faction) if faction else None

    async def has_bystanders(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int
    ) -> bool:
        """Whether its campaign has players of other factions, who have no say in the battle."""
        war = await transaction.games.standing(snapshot.parent_id or 0)
        faction = await transaction.players.party(war.game.id, user_id)
        fighting = {war.side_of(seat.user_id) for seat in snapshot.seats if seat.user_id}
        return any(
            s.user_id and s.side not in fighting
            for s in await CampaignHooks().rivals(transaction, war, faction)
        )

    async def require_may_sit(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int, side: Side | None
    ) -> None:
        """A seat is for the players of the faction whose ships it commands."""
        campaign_battle = await transaction.campaigns.fought_as(snapshot.game.id)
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

    async def before_act(
        self, transaction: Transaction, snapshot: Snapshot, act: str, now: float
    ) -> None:
        campaign_battle = await transaction.campaigns.fought_as(snapshot.game.id)
        if act == "delete" and campaign_battle and not campaign_battle.applied:
            raise Refusal("Its campaign needs this battle. /gm end has the computer finish it.")

    async def end(self, case: Case) -> Plan | None:
        """A campaign needs each battle's result."""
        async with case.referee.store.read() as transaction:
            if (
                campaign_battle := await transaction.campaigns.fought_as(case.snapshot.game.id)
            ) is None:
                return None
            marked = await is_marked(transaction, campaign_battle)
        what = "the computer finish this battle for both sides"
        what = (
            "this battle settled now, by its submitted results or else by its sheet"
            if marked
            else what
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

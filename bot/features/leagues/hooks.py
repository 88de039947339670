"""What the referee does otherwise for a league and its battles than for any parent's."""

from bot.features.fixtures.hooks import FixtureHooks, ParentHooks
from bot.features.leagues.series import Rounds
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from rules.errors import Refusal
from rules.game import Side
from rules.league.state import League

# Nobody plays in another's name.
_SEATING = ("replace", "seat", "computer")


class LeagueHooks(ParentHooks):
    series = Rounds()
    nothing_owed = while_fighting = (
        "A league takes no orders. Give them in your battle's thread: /league standings links it."
    )
    on_leaving = "Leaving forfeits every battle that is still to be fought."
    barred_acts = (*_SEATING, "orders", "correct", "rewind", "deadline")

    async def rivals(
        self, transaction: Transaction, snapshot: Snapshot, side: Side | None
    ) -> list[Seat]:
        """Only those who can still win it have a say."""
        league = League.model_validate_json(snapshot.step.state)
        done = {*league.out}
        if league.knockout:
            done |= {p for m in league.matches if m.how for p in m.players if p != m.through}
        others = await super().rivals(transaction, snapshot, side)
        return [seat for seat in others if seat.user_id and seat.side not in done]

    async def require_may_sit(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int, side: Side | None
    ) -> None:
        if snapshot.game.status != "lobby":
            raise Refusal("This league has started, and takes no more players.")

    async def seat_changed(
        self, transaction: Transaction, snapshot: Snapshot, old: Seat, new: Seat
    ) -> list[tuple[Snapshot, Seat]]:
        game = snapshot.game
        if new.empty and game.status == "lobby":
            await transaction.entrants.remove(game.id, old.side)
        elif new.empty:
            # The place is not for anyone else to take, so its seat goes.
            stay = (seat for seat in snapshot.seats if seat.side != old.side)
            await transaction.games.set_seats(game.id, stay)
        return await super().seat_changed(transaction, snapshot, old, new)


class LeagueBattleHooks(FixtureHooks):
    no_seat = "A league's battle is only for the two players who were paired in {channel}."
    on_misses = "a player forfeits"
    on_leaving = "Leaving forfeits the battle."
    barred_acts = _SEATING

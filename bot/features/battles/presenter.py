"""How a battle is shown by the commands and posts that every kind of game shares."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.features.battles import lookups, what_if
from bot.features.battles.guide import as_typed_by, guide
from bot.features.battles.opening import own_fleets
from bot.features.battles.posts import turn_posts
from bot.features.battles.posts.order_results import PlayedOrders
from bot.features.battles.preview import REACH, SeatDrafts, read
from bot.features.battles.seen_battle import SeenBattle
from bot.posts import seating
from bot.posts.post import Button, File, Post
from bot.posts.presenter import Presenter, Preview
from bot.referee.asker import Asker, Stamp
from bot.referee.drafts import Saved
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.store.records import Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.game import Side
from rules.orders.names import Names

CONCEDED = "You have conceded."


def with_battles(referee: Referee) -> Referee:
    """Let a referee's battles be shown. Its default hooks are already a battle's."""
    referee.presenters["battle"] = BattlePresenter()
    return referee


class BattlePresenter(Presenter):
    lists_players = True
    while_held = "No turn is played while the battle is on a table."

    async def post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
    ) -> Post:
        return await turn_posts.write(referee, snapshot, entry, step)

    def turn_buttons(self, stamp: Stamp) -> tuple[Button, ...]:
        return turn_posts.turn_buttons(stamp)

    async def status(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> Post:
        return seating.status(referee, snapshot, asker.user_id)

    async def preview(self, referee: Referee, saved: Saved, page: str, draw: bool) -> Preview:
        battle = SeenBattle.of(referee, saved.snapshot, saved.seat.side)
        played = await PlayedOrders.latest(referee, saved.snapshot, saved.seat.side)
        job = partial(_preview, battle, SeatDrafts.of(saved), played, page == REACH)
        briefings, picture, deploying = await referee.workers.run(job, urgent=True)
        label, route = (
            ("Hide enemy reach", f"{REACH}:") if page else ("Show enemy reach", f"{REACH}:{REACH}")
        )
        stamp = Stamp.of(saved.snapshot.game)
        rows = () if deploying else ((Button(label, route, stamp=stamp), *what_if.button(saved)),)
        return Preview(Post("\n".join(briefings), (picture,), rows=rows), deploying)

    def touch_buttons(self, saved: Saved, under_preview: bool) -> list[Button]:
        return [Button("Order by touch", "touch", "main", stamp=Stamp.of(saved.snapshot.game))]

    def form_help(self, referee: Referee, saved: Saved) -> tuple[str, list[str]]:
        snapshot, seat = saved.snapshot, saved.seat
        examples = SeenBattle.of(referee, snapshot, seat.side).ruleset.examples
        hint = f"One order to a line. Yours: {seating.span(snapshot.units(seat))}."
        return hint, [as_typed_by(seat.side, order) for order, _ in examples]

    def without_orders(self, snapshot: Snapshot) -> str:
        if snapshot.deploying:
            return "your ships start as shown"
        return "only those that last from earlier turns apply, such as an attack"

    async def guide(
        self, referee: Referee, asker: Asker, snapshot: Snapshot, seating: list[str]
    ) -> Post:
        # The sample orders for a deployment name a point in the reader's own zone.
        battle = SeenBattle.of(referee, snapshot, snapshot.eyes_of(asker.user_id))
        return await asyncio.to_thread(guide, battle, snapshot, asker, seating)

    async def roster(
        self, referee: Referee, asker: Asker, ship: str | None, player: int | None
    ) -> Post:
        return await lookups.roster(referee, asker, ship, player)

    async def ships_like(self, referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        battle = await lookups.battle_of(referee, asker)
        return await asyncio.to_thread(lookups.ships_like, battle, typed)

    units_like = ships_like

    async def unit_finder(self, referee: Referee, snapshot: Snapshot) -> Callable[[str], str]:
        battle = SeenBattle.of(referee, snapshot, None)
        return (await asyncio.to_thread(lambda: Names(battle.table.names()))).find

    async def ruleset_name(self, referee: Referee, snapshot: Snapshot) -> str:
        return snapshot.game.kind

    async def concede(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> str:
        return CONCEDED if await lobby.concede(referee, asker) else ""

    async def after_leaving(self, referee: Referee, snapshot: Snapshot, side: Side) -> None:
        await own_fleets.take_away(referee, snapshot, side)


def _preview(
    battle: SeenBattle, drafts: SeatDrafts, played: PlayedOrders | None, reach: bool
) -> tuple[list[str], File, bool]:
    reading = read(battle, drafts, reach=reach)
    recap = played.over_preview(drafts.units) if played else []
    return [*recap, *reading.in_full()], reading.picture, battle.table.deploying

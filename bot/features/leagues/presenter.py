"""How a league and its battles are shown by the commands and posts that all games share."""

from dataclasses import replace
from typing import NoReturn

from bot.features.battles.presenter import with_battles
from bot.features.fixtures.presenter import FixturePresenter, ParentPresenter, add_series
from bot.features.leagues import entering, posts
from bot.features.leagues.hooks import LeagueBattleHooks, LeagueHooks
from bot.features.leagues.seen_league import SeenLeague
from bot.posts.markup import bold, escape
from bot.posts.post import Button, Post
from bot.posts.seating import sides
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.league.game import LEAGUE


def with_leagues(referee: Referee) -> Referee:
    """Let a referee run and show leagues, and with them battles."""
    hooks = LeagueHooks()
    add_series(referee, LEAGUE, hooks, LeagueBattleHooks(hooks))
    referee.presenters["league"] = LeaguePresenter()
    referee.presenters["league battle"] = LeagueBattlePresenter()
    return with_battles(referee)


def _no_orders(*_: object, **__: object) -> NoReturn:
    raise Refusal(LeagueHooks.nothing_owed)


class LeaguePresenter(ParentPresenter):
    while_held = LeagueHooks.nothing_owed
    ending = (
        "It has no champion, and its open battles are called off. If you play in it and it has "
        "begun, I first ask the others who could still win it."
    )
    preview = touch_buttons = form_help = without_orders = _no_orders

    async def post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
    ) -> Post:
        return await posts.write(referee, snapshot, entry, step)

    async def own_post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry
    ) -> Post | None:
        return await posts.call(referee, snapshot, entry)

    def turn_buttons(self, stamp: Stamp) -> tuple[Button, ...]:
        return posts.buttons(stamp)

    async def status(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> Post:
        return await posts.standings(referee, snapshot, asker.user_id)

    async def join(self, referee: Referee, asker: Asker, fleet: FleetList | None) -> Post:
        league = await entering.enter(referee, asker, fleet)
        told = f"You are in {bold(league.game.name)}"
        if fleet:
            told += f", with a copy of {escape(fleet.name)} as it is now"
        elif league.game.summary.points:
            told += (
                ", with a fleet that I choose. Until it starts, `/league join fleet:` brings yours"
            )
        then = "It is full, and starts now." if league.due else "I will ping you for each battle."
        return Post(f"{told}. {then}")

    async def start(self, referee: Referee, asker: Asker) -> Post:
        return Post(f"Under way, with {await entering.start(referee, asker)} players.")

    async def guide(
        self, referee: Referee, asker: Asker, snapshot: Snapshot, seating: list[str]
    ) -> Post:
        seen = await SeenLeague.of(referee, snapshot)
        lines = [
            f"A league is being played here: {bold(seen.name)} · {escape(seen.fought_on)}.",
            *posts.rules_of(seen),
            "`/league join` enters it until it starts, and `/league standings` links your battle. "
            "In that thread, `/help` tells how to play.",
            "To use a real table, both players give `/league table`, and at the end one gives "
            "`/league result`.",
        ]
        return Post("\n".join(lines))

    async def roster(
        self, referee: Referee, asker: Asker, ship: str | None, player: int | None
    ) -> Post:
        raise Refusal("A league's ships are in its battles. Use /roster in the thread of one.")

    async def ships_like(self, referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        return []

    async def concede(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> str:
        raise Refusal("Concede a battle in its thread, or give up the league with /league leave.")


class LeagueBattlePresenter(FixturePresenter):
    ending = "Its league needs a result, so the computer finishes it for both sides."

    async def own_post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry
    ) -> Post | None:
        """A result names a fleet, and in a league the fleets change hands every round."""
        post = await super().own_post(referee, snapshot, entry)
        if post and entry.text.isdecimal():
            return replace(post, text=f"{post.text}\n-# {' · '.join(sides(snapshot))}")
        return post

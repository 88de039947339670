"""The post that a campaign's battle starts its thread from."""

from bot.features.fixtures.finding import commanders
from bot.features.fixtures.posts import fixture_called, table_button
from bot.posts.markup import bold, mention
from bot.posts.post import Button, Post
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.store.outbox import OutboxEntry
from bot.store.records import Snapshot
from rules.words import listed


async def call(referee: Referee, war: Snapshot, entry: OutboxEntry) -> Post | None:
    if (fixture := await fixture_called(referee, entry)) is None:
        return None
    names, players = (
        war.game.summary.sides,
        [commanders(war, fixture, f) for f in fixture.factions],
    )
    fleets = (
        f"{bold(names[faction])} ({listed([mention(user) for user in users]) or 'the computer'})"
        for faction, users in zip(fixture.factions, players, strict=True)
    )
    buttons = [Button("Let the computer fight", f"war-auto:{fixture.id}")]
    if all(players):
        buttons.append(table_button(fixture))
    return Post(
        f"⚔️ {bold(fixture.title)}: {' against '.join(fleets)}. It is fought in this post's thread.",
        buttons=(Button("Status", "status", stamp=Stamp.of(war.game)),),
        pings=tuple(user for users in players for user in users),
        rows=(tuple(buttons),),
        thread=fixture.title,
    )

"""The post that a campaign's battle starts its thread from."""

from bot.features.campaigns.war import settling
from bot.features.fixtures.finding import commanders, table_side
from bot.features.fixtures.posts import fixture_called, table_button
from bot.posts.markup import bold, mention
from bot.posts.post import Button, Post
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.outbox import OutboxEntry
from rules.campaign.lopsided import LAPSES
from rules.game import Side
from rules.words import listed


async def call(referee: Referee, war: Snapshot, entry: OutboxEntry) -> Post | None:
    if (fixture := await fixture_called(referee, entry)) is None:
        return None
    names = war.game.summary.sides
    players = {faction: commanders(war, fixture, faction) for faction in fixture.factions}
    teams = [[each for each in players if table_side(fixture, each) == side] for side in "AB"]

    def fleet(faction: Side) -> str:
        who = listed([mention(user) for user in players[faction]]) or "the computer"
        return f"{bold(names[faction])} ({who})"

    fleets = (" with ".join(map(fleet, team)) for team in teams)
    text = f"⚔️ {bold(fixture.title)}: {' against '.join(fleets)}. "
    text += "It is fought in this post's thread."
    buttons = [Button("Let the computer fight", f"war-auto:{fixture.id}"), table_button(fixture)]
    if cost := await settling.cost_of(referee, war, fixture):
        text += f"\n**It is lopsided, and this is its likely cost.** {settling.terms(war, cost)}"
        text += (
            f"\n-# Both sides can accept that in place of fighting, until turn {LAPSES} is played."
        )
        buttons.append(settling.button(fixture))
    return Post(
        text,
        buttons=(Button("Status", "status", stamp=Stamp.of(war.game)),),
        pings=tuple(user for users in players.values() for user in users),
        rows=(tuple(buttons),),
        thread=fixture.title,
    )

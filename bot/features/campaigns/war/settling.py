"""A lopsided battle's likely cost: the offer, and its sides' accepting it in place of the fight."""

from dataclasses import replace
from functools import partial

from bot.features.campaigns.war import jobs
from bot.features.fixtures import table_results
from bot.features.fixtures.finding import battle_of, find_fixture, find_parent, seats_of
from bot.posts.markup import bold, escape, mention
from bot.posts.post import Button, Post
from bot.referee.asker import Asker, playing
from bot.referee.referee import Referee
from bot.referee.seating.seats import show_up
from bot.store.database import Transaction
from bot.store.records import Seat, Snapshot
from bot.store.tables.fixtures import Fixture
from rules.campaign.lopsided import LAPSES, Cost
from rules.errors import Refusal
from rules.words import listed


async def cost_of(referee: Referee, war: Snapshot, fixture: Fixture) -> Cost | None:
    job = partial(jobs.likely_cost, referee.position(war), fixture.number)
    return await referee.workers.run(job, urgent=True)


def terms(war: Snapshot, cost: Cost) -> str:
    names = war.game.summary.sides
    return " ".join(f"{bold(names[side])} {escape(fate)}." for side, fate in cost.fates.items())


def button(fixture: Fixture) -> Button:
    return Button("Accept the cost", f"war-cost:{fixture.id}")


def awaited(fixture: Fixture, battle: Snapshot) -> list[Seat]:
    """The players' seats whose factions have not accepted. The computer always does."""
    others = (each for each in fixture.factions if each not in fixture.accepted)
    return [s for each in others for s in seats_of(fixture, battle, each) if not s.computer]


def lapsed(fixture: Fixture, battle: Snapshot) -> str:
    """Why it can no longer be accepted."""
    if not battle.game.live:
        return "That battle is over."
    if fixture.sheet_id:
        return "This battle is on a table, and ends with /campaign result."
    if battle.step.played >= LAPSES:
        return f"The offer lapsed as turn {LAPSES} was played. The battle must be fought out."
    return ""


async def _open_to(
    transaction: Transaction, asker: Asker, fixture_id: int | None
) -> tuple[Snapshot, Fixture, Snapshot]:
    await find_parent(transaction, asker, "campaign")
    war, fixture, _ = await find_fixture(transaction, asker, fixture_id)
    battle = await battle_of(transaction, fixture)
    if battle is None or battle.game.status == "lobby":
        raise Refusal("That battle's thread is not open yet.")
    if why := lapsed(fixture, battle):
        raise Refusal(why)
    if not (seat := battle.seat_of(asker.user_id)):
        raise Refusal("You have no ships in that battle that the computer does not command.")
    if seat not in awaited(fixture, battle):
        raise Refusal("Your faction has accepted already. Until the others do, the battle goes on.")
    return war, fixture, battle


async def _offered(
    referee: Referee, asker: Asker, fixture_id: int | None
) -> tuple[Snapshot, Fixture, Cost]:
    async with referee.store.read() as transaction:
        war, fixture, _ = await _open_to(transaction, asker, fixture_id)
    if cost := await cost_of(referee, war, fixture):
        return war, fixture, cost
    raise Refusal("This battle is not lopsided, so it has no likely cost to accept (rule 4.5).")


async def offer(referee: Referee, asker: Asker, fixture_id: int | None = None) -> Post:
    war, fixture, cost = await _offered(referee, asker, fixture_id)
    return Post(
        f"Accept this in place of the {bold(fixture.title)}? {terms(war, cost)} "
        "You cannot take that back. It counts once every faction with a player has accepted.",
        rows=((Button("Accept", f"war-accept:{fixture.id}", "danger"),),),
    )


async def accept(referee: Referee, asker: Asker, fixture_id: int) -> Post:
    await _offered(referee, asker, fixture_id)
    async with referee.store.write() as transaction:
        _, fixture, battle = await _open_to(transaction, asker, fixture_id)
        game, seat = battle.game, playing(battle, asker.user_id)
        theirs = (each for each in fixture.factions if seat in seats_of(fixture, battle, each))
        fixture = replace(fixture, accepted=fixture.accepted + "".join(theirs))
        await transaction.fixtures.save(fixture)
        await show_up(transaction, battle, seat)
        if others := awaited(fixture, battle):
            pings = [each.user_id for each in others if each.user_id]
            news = (
                f"🏳️ {mention(asker.user_id)} accepts this battle's likely cost. "
                f"{listed([mention(user) for user in pings]) or 'The other side'} can too, with "
                f"/campaign accept, until turn {LAPSES} is played."
            )
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=pings)
    referee.changed(game.id)
    if others:
        return Post("Accepted. Until the others accept too, the battle goes on: give your orders.")
    return Post("Accepted. The battle is settled.")


async def settle(referee: Referee, battle: Snapshot) -> bool:
    """End it if nobody is left to accept, which a seat's going to the computer can also cause."""
    async with referee.store.read() as transaction:
        fixture = await transaction.fixtures.fought_as(battle.game.id)
        if (
            not (fixture and fixture.accepted)
            or awaited(fixture, battle)
            or lapsed(fixture, battle)
        ):
            return False
        war = await transaction.games.standing(fixture.parent_id)
    if (cost := await cost_of(referee, war, fixture)) is None:
        return False
    async with referee.store.write() as transaction:
        same = await transaction.fixtures.get(fixture.id) == fixture
        if same and await transaction.games.snapshot(battle.game.id) == battle:
            agreed = replace(fixture, claim=cost.report.model_dump_json())
            news = "🏳️ Both sides accept the likely cost, and it goes into the campaign."
            await table_results.accept(transaction, battle, agreed, news, referee.clock())
    referee.wrote.set()
    return True

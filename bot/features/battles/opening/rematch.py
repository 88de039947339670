"""**Rematch**: the same battle from the same opening, with the sides swapped."""

from dataclasses import replace
from functools import partial

from bot.posts.markup import bold
from bot.posts.post import Post
from bot.referee import jobs
from bot.referee.asker import Asker
from bot.referee.jobs import Position, SetUp
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.referee.seating.new_game import NewGame, create_game
from bot.store.records import Seat, Snapshot
from rules.errors import Refusal
from rules.game import LobbySummary, Opening


async def offer(referee: Referee, asker: Asker) -> Post:
    """The first press opens it, and keeps the other players' seats. Theirs take those seats."""
    old, here = await referee.look(asker), replace(asker, stamp=None)
    if old.game.live or old.parent_id:
        raise Refusal("Only a battle that is over, and stood on its own, can be fought again.")
    if old.seat_of(asker.user_id) is None:
        raise Refusal("Only this battle's players can ask for a rematch. Try /battle new.")
    latest = await referee.look(here)
    kept = any(seat.empty and seat.kept_for == asker.user_id for seat in latest.seats)
    if latest.game.status == "lobby" and kept:
        opened, _ = await lobby.join(referee, here)
    else:
        opened = await _open(referee, asker, old)
    side = opened.side_of(asker.user_id) or ""
    you = f"You command {bold(opened.game.summary.sides[side])} ({side})."
    then = "It starts now." if opened.due else "It starts when the others take their seats."
    return Post(f"The rematch of {bold(opened.game.name)} is on. {you} {then}")


async def _open(referee: Referee, asker: Asker, old: Snapshot) -> Snapshot:
    game = old.game
    async with referee.store.read() as transaction:
        opening = referee.position(old, await transaction.games.step(game.id, 0))
    set_up = await referee.workers.run(partial(_again, opening, game.summary), urgent=True)
    new = NewGame(
        guild_id=asker.guild_id,
        channel_id=asker.channel_id,
        master_id=asker.user_id,
        kind=game.kind,
        name=game.name,
        deadline=old.clock.schedule or "none",
        silence=old.clock.silence,
        level=game.level,
        limited=True,
    )
    async with referee.store.write() as transaction:
        seats = _swapped(old, set_up, asker.user_id)
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
        opened = await transaction.games.standing(game_id)
    referee.changed(game_id)
    return opened


def _again(opening: Position, summary: LobbySummary) -> SetUp:
    return jobs.opened(opening.game, Opening(summary, opening.book(), opening.state()))


def _swapped(old: Snapshot, set_up: SetUp, user_id: int) -> list[Seat]:
    sides, seats = list(old.game.summary.sides), list[Seat]()
    for side, was in zip(sides, reversed(sides), strict=True):
        team = sorted(old.team(was), key=lambda seat: seat.user_id != user_id)
        for each in team[: len(set_up.units[side])]:
            seat = Seat(len(seats), side, computer=each.computer, level=each.level)
            if each.user_id == user_id:
                seat = replace(seat, user_id=user_id, computer=False)
            elif each.user_id:
                seat = replace(seat, kept_for=each.user_id, computer=False)
            seats.append(seat)
    return seats

"""Taking, leaving and conceding a seat in any kind of game, by command or by button."""

from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker, Stamp, find_player
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.store.records import Snapshot
from rules.words import listed


async def join(referee: Referee, asker: Asker, side: str | None = None) -> Post:
    if own := await presenter_of(referee, await referee.look(asker)).join(referee, asker, None):
        return own
    snapshot, seat = await lobby.join(referee, asker, side)
    text = f"You command {bold(snapshot.game.summary.sides[seat.side])} ({seat.side})."
    if snapshot.game.status == "running":
        buttons = presenter_of(referee, snapshot).turn_buttons(Stamp.of(snapshot.game))
        return Post(text, buttons=buttons)
    return Post(f"{text} {when_it_starts(snapshot)}")


def when_it_starts(snapshot: Snapshot) -> str:
    if snapshot.due:
        return f"The {snapshot.game.noun} starts now."
    return "It starts when the seats are full."


async def leave(referee: Referee, asker: Asker) -> Post:
    """Leaving a battle under way cannot always be undone, so that asks first."""
    snapshot = await referee.look(asker)
    game = snapshot.game
    playing = game.status == "running" and snapshot.seat_of(asker.user_id)
    if playing and asker.stamp != Stamp.of(game):
        alone = sum(bool(seat.user_id) for seat in snapshot.seats) == 1
        then = f"The {game.noun} will be closed." if alone else "Anyone may then take your seat."
        if snapshot.step.played and not alone:
            then += " If your side loses, that still counts in your record."
        then = referee.hooks_of(snapshot).on_leaving or then
        button = Button(f"Leave the {game.noun}", "leave", "danger", stamp=Stamp.of(game))
        return Post(f"Leave {bold(game.name)}? {then}", buttons=(button,))
    side = snapshot.side_of(asker.user_id)
    snapshot = await lobby.leave(referee, asker)
    if side:
        await presenter_of(referee, snapshot).after_leaving(referee, snapshot, side)
    if snapshot.game.live:
        return Post("You have left.")
    return Post(f"You have left. The {game.noun} is closed.")


async def start(referee: Referee, asker: Asker) -> Post:
    if own := await presenter_of(referee, await referee.look(asker)).start(referee, asker):
        return own
    sides = await lobby.start(referee, asker)
    computer = f" The computer takes the free seat on side {listed(sides)}." if sides else ""
    return Post(f"Under way.{computer}")


async def status(referee: Referee, asker: Asker) -> Post:
    snapshot = await referee.look(asker)
    return await presenter_of(referee, snapshot).status(referee, asker, snapshot)


async def offer_to_concede(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        snapshot, _ = await find_player(transaction, asker)
    button = Button("Concede", "concede", "danger", stamp=Stamp.of(snapshot.game))
    return Post(f"Concede {bold(snapshot.game.name)}? It cannot be undone.", buttons=(button,))


async def concede(referee: Referee, asker: Asker) -> Post:
    snapshot = await referee.look(asker)
    done = await presenter_of(referee, snapshot).concede(referee, asker, snapshot)
    return Post(done or "Noted. Your side concedes if all of its players do so this turn.")

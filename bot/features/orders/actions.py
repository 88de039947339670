"""What a command and its button both do."""

from bot.features.battles import own_fleets
from bot.features.campaigns import lookups as campaign_lookups
from bot.features.campaigns.war import opening, table
from bot.features.campaigns.war.finding import NOUN
from bot.features.help.guide import help_here
from bot.features.orders import replies
from bot.posts import seating
from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.referee import drafts, lobby
from bot.referee.asker import Asker, Stamp, find_player
from bot.referee.referee import Referee
from rules.words import listed


async def new(referee: Referee, asker: Asker, proposal: lobby.Proposal) -> Post:
    snapshot = await lobby.open_game(referee, asker, proposal)
    game, side = snapshot.game, snapshot.side_of(asker.user_id)
    you = f"You command {bold(game.summary.sides[side])} ({side})." if side else "You are umpire."
    then = "It starts now." if snapshot.due else "Others join from the post in the channel."
    return Post(f"{bold(game.name)} is open. {you} {then}")


async def join(referee: Referee, asker: Asker, side: str | None = None) -> Post:
    snapshot, seat = await lobby.join(referee, asker, side)
    text = f"You command {bold(snapshot.game.summary.sides[seat.side])} ({seat.side})."
    if snapshot.game.status == "running":
        buttons = seating.turn_buttons(Stamp.of(snapshot.game), snapshot.game.noun)
        return Post(text, buttons=buttons)
    then = (
        f"The {snapshot.game.noun} starts now."
        if snapshot.due
        else "It starts when the seats are full."
    )
    return Post(f"{text} {then}")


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
        button = Button(f"Leave the {game.noun}", "leave", "danger", stamp=Stamp.of(game))
        return Post(f"Leave {bold(game.name)}? {then}", buttons=(button,))
    side = snapshot.side_of(asker.user_id)
    snapshot = await lobby.leave(referee, asker)
    if side:
        await own_fleets.take_away(referee, snapshot, side)
    return Post("You have left." + f" The {game.noun} is closed." * (not snapshot.game.live))


async def start(referee: Referee, asker: Asker) -> Post:
    sides = await lobby.start(referee, asker)
    computer = f" The computer takes the free seat on side {listed(sides)}." if sides else ""
    return Post(f"Under way.{computer}")


async def status(referee: Referee, asker: Asker) -> Post:
    snapshot = await referee.look(asker)
    if snapshot.game.noun == NOUN:
        return await campaign_lookups.status(referee, asker)
    instead = await campaign_lookups.battle_status(referee, snapshot)
    return seating.status(snapshot, asker.user_id, referee.clock(), instead)


async def offer_to_concede(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        snapshot, _ = await find_player(transaction, asker)
    button = Button("Concede", "concede", "danger", stamp=Stamp.of(snapshot.game))
    return Post(f"Concede {bold(snapshot.game.name)}? It cannot be undone.", buttons=(button,))


async def concede(referee: Referee, asker: Asker) -> Post:
    snapshot = await referee.look(asker)
    if snapshot.campaign_id and snapshot.game.held and await table.concede(referee, asker):
        return Post("You have conceded. The marks on the sheet count, once both sides accept them.")
    in_campaign = snapshot.game.noun == NOUN
    if await (opening.concede if in_campaign else lobby.concede)(referee, asker):
        return Post("You have conceded.")
    return Post("Noted. Your side concedes if all of its players do so this turn.")


async def give_orders(
    referee: Referee, asker: Asker, text: str | None, ready: bool = False, replacing: str = ""
) -> Post:
    if text is not None:
        saved = await drafts.write(referee, asker, text, replacing=replacing, ready=ready)
    elif ready:
        saved = await drafts.set_ready(referee, asker, True)
    else:
        saved = await drafts.show(referee, asker)
    return await replies.previewed(referee, saved)


async def ready(referee: Referee, asker: Asker) -> Post:
    return replies.readied(await drafts.set_ready(referee, asker, True))


async def unready(referee: Referee, asker: Asker) -> Post:
    return replies.readied(await drafts.set_ready(referee, asker, False))


async def how_to_play(referee: Referee, asker: Asker) -> Post:
    return await help_here(referee, asker)

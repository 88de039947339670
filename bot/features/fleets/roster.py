"""`/roster` where there is no battle: the fleets shared in a server, and the asker's own."""

from bot.features.fleets import replies
from bot.posts.markup import bold, escape, mention
from bot.posts.post import Menu, Pick, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.fleets import FoundShip
from rules.errors import Refusal
from rules.fleets.fleet import name_key
from rules.words import clipped, nearest

# The most names among which a misspelling is looked for.
_MOST_GUESSED = 2000


async def roster(
    referee: Referee, asker: Asker, ship: str | None = None, player_id: int | None = None
) -> Post:
    if ship and ship.strip():
        return await _ship(referee, asker, ship, player_id)
    async with referee.store.read() as transaction:
        titles = await transaction.fleets.shared(asker.guild_id, player_id)
        shared = {title.id for title in titles}
        if player_id in (None, asker.user_id):
            mine = await transaction.fleets.titles(asker.user_id)
            titles += [title for title in mine if title.id not in shared]
    if not titles and player_id not in (None, asker.user_id):
        raise Refusal("That player has shared no fleets here.")
    if not titles:
        raise Refusal(
            "There is no battle here, and no fleet to show. "
            "Open one with /battle new, or build a fleet with /fleet new."
        )
    if len(titles) == 1:
        return await replies.show(referee, asker, titles[0].id)
    lines = [
        f"{replies.title_line(title)}, "
        f"{mention(title.user_id) if title.id in shared else 'private'}"
        for title in titles
    ]
    return replies.listing(["**Fleets**", *lines], titles)


async def _ship(referee: Referee, asker: Asker, typed: str, owner: int | None) -> Post:
    async with referee.store.read() as transaction:
        where = asker.guild_id, asker.user_id
        found = await transaction.fleets.ships(*where, typed, owner)
        every = [] if found else await transaction.fleets.ships(*where, "", owner, _MOST_GUESSED)
    found = [each for each in found if each.name_key == name_key(typed)] or found
    if not found:
        guess = nearest(typed[:100], {each.name for each in every})
        hint = f"Did you mean {guess}?" if guess else "For a class of ship, use /ship."
        raise Refusal(
            f"No fleet that you can see here has a ship called “{clipped(typed)}”. {hint}"
        )
    if len(found) == 1:
        return await replies.ship_of(referee, asker, found[0].fleet_id, _address(found[0]))
    lines = [
        f"- {bold(each.name)}: {escape(each.kind)} in {escape(each.fleet)}, {mention(each.user_id)}"
        for each in found
    ]
    picks = tuple(
        Pick(each.name, f"{each.fleet_id}:{_address(each)}", f"{each.kind} in {each.fleet}")
        for each in found
    )
    text = "\n".join([f"**Ships like “{escape(clipped(typed))}”**", *lines])
    return Post(text, rows=(Menu("See a ship", "fleet-ship", picks),))


def _address(ship: FoundShip) -> str:
    return f"{ship.place + 1}. {ship.name}"

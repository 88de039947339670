"""What `/orders`, `/ready` and `/unready` do, whether by command, button or form."""

from bot.features.orders import replies
from bot.posts.post import Post
from bot.referee import drafts
from bot.referee.asker import Asker
from bot.referee.referee import Referee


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


async def ready(referee: Referee, asker: Asker, until_contact: bool = False) -> Post:
    return replies.readied(referee, await drafts.set_ready(referee, asker, True, until_contact))


async def unready(referee: Referee, asker: Asker) -> Post:
    return replies.readied(referee, await drafts.set_ready(referee, asker, False))

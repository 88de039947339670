"""Explain to players why a game's posts are not being delivered, and how to mend that."""

from collections.abc import Sequence

from bot.posts.markup import bold, escape
from bot.store.tables.outbox import Trouble
from rules.words import listed

_MOVE = "The game master can take the game to another channel with `/gm move` there."
_RETRY = "I keep trying, and nothing is lost."
# By the names that the outbox stores. Any other is one of Discord's numbered errors.
_CAUSES = {
    "gone": f"its channel has been deleted. {_MOVE}",
    "removed": "I have been removed from the server. A server manager can invite me again.",
    "unavailable": "Discord has an outage in this server. Play goes on when that ends.",
    "hidden": "I could not see the channel. I need **View Channel**, or a mention in a private "
    "thread.",
    "permission": "I lacked a permission. A command in its channel tries again, and names any "
    "that I still lack.",
    "private": "this thread is private, and I am not in it. Mention me (@) in it to let me in.",
    "locked": f"the thread is locked. A moderator can unlock it. {_MOVE}",
    "archived": "the thread is closed. Write any message in it to open it.",
    "uploads": "Discord has limited file uploads in this server. Only Discord can lift that, and "
    "the server's owner can ask it to.",
    "automod": "this server's AutoMod blocked it. A moderator can exempt my role from the rule.",
    "too large": "Discord found it too large.",
    "threads full": "this server has as many active threads as Discord allows. A moderator can "
    f"close some. {_RETRY}",
    "no threads": f"this kind of channel cannot have threads. {_MOVE}",
    "rate limit": f"Discord has put a rate limit on me. {_RETRY}",
    "slow": f"Discord is keeping me waiting, by a rate limit or an outage. {_RETRY}",
    "outage": f"Discord has an outage, or I cannot reach it. {_RETRY}",
    "blocked": "my host has blocked this server.",
    "token": "Discord no longer accepts my token. Tell whoever hosts me.",
    "fault": f"something went wrong on my side, which my host's log shows. {_RETRY}",
}
_MOST_NAMED = 3


def why(cause: str, missing: Sequence[str] = ()) -> str:
    """To follow a colon. `missing` is the permissions that the bot is known to lack."""
    if missing and cause in ("permission", "hidden"):
        return f"I need **{listed(missing)}** here. A server manager can give me that."
    return _CAUSES.get(cause, f"Discord refused it ({escape(cause)}). Tell whoever hosts me.")


def no_thread(cause: str, missing: Sequence[str] = ()) -> str:
    return f"⚠️ A battle has no thread yet, so the time limit stands still: {why(cause, missing)}"


def without_files(cause: str, names: Sequence[str]) -> str:
    # Each cause ends by saying that the outbox tries again, which a reply cannot.
    return (
        f"⚠️ I could not attach {escape(listed(names))}: {why(cause).removesuffix(_RETRY)}".strip()
    )


def unshown(cause: str) -> str:
    return f"⚠️ I could not show my answer here: {why(cause).removesuffix(_RETRY)}".strip()


def warnings(troubles: Sequence[Trouble], channel_id: int, missing: Sequence[str] = ()) -> str:
    """A line for each, for a reader in that channel."""
    lines = dict.fromkeys(_warning(each, channel_id, missing) for each in troubles)
    return "\n".join(list(lines)[:_MOST_NAMED])


def _warning(trouble: Trouble, channel_id: int, missing: Sequence[str]) -> str:
    if trouble.stops == "thread":
        return no_thread(trouble.cause, missing)
    reason, here = why(trouble.cause, missing), trouble.channel_id == channel_id
    if trouble.stops == "part":
        where = "here" if here else f"in {bold(trouble.name)}"
        return f"⚠️ A post of this turn did not arrive whole {where}: {reason}"
    return f"⚠️ I cannot post {'here' if here else f'in the {escape(trouble.name)}'}: {reason}"

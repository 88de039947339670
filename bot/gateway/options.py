"""What the options of several commands share: fixed choices, autocomplete and attachments.

Autocomplete only suggests: whatever is submitted is checked like any other text.
"""

from collections.abc import Awaitable, Callable, Iterable

import aiohttp
import discord
from discord.app_commands import Choice

from bot.faults import log_fault
from bot.gateway.answering import asker_of, services
from bot.posts.post import MOST_PICKS
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.records import Cover
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import clipped, key

Finder = Callable[[Referee, Asker, str], Awaitable[Iterable[tuple[str, str]]]]

RULESETS = [Choice(name=name, value=name) for name in rulesets()]
COVERS = [
    Choice(name="standing orders", value="standing"),
    Choice(name="the computer admiral", value="computer"),
]


def cover_in(chosen: str | None) -> Cover | None:
    return None if chosen is None else "computer" if chosen == "computer" else "standing"


def matching(pairs: Iterable[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """The (label, value) pairs whose label holds what has been typed."""
    return [pair for pair in pairs if key(typed) in key(pair[0])]


def choices(pairs: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=clipped(name, 100), value=value) for name, value in pairs][:MOST_PICKS]


async def suggested(
    interaction: discord.Interaction, find: Finder, typed: str
) -> list[Choice[str]]:
    """The (label, value) pairs that are found, or none if finding them is refused or fails."""
    try:
        return choices(await find(services(interaction).referee, asker_of(interaction), typed))
    except Refusal:
        return []
    except Exception as error:
        log_fault(error, "suggesting an option")
        return []


async def units(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """The units that take orders in this channel's game."""
    return await suggested(interaction, _units_like, typed)


async def _units_like(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
    presenter = presenter_of(referee, await referee.look(asker))
    return await presenter.units_like(referee, asker, typed)


async def download(file: discord.Attachment, require_small: Callable[[int], None]) -> bytes:
    require_small(file.size)
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("I could not fetch that file from Discord. Send it again.") from None

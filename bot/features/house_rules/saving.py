"""Setting and removing a server's house rules."""

import hashlib
from functools import partial

from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.house_rules import House
from rules.errors import Refusal
from rules.house.checking import Checked, check


def require_manager(asker: Asker) -> None:
    if not asker.manager:
        raise Refusal("Only someone with Manage Server can change this server's house rules.")


def mark_of(house: House) -> str:
    """Ties a button to the file that it was offered for."""
    return hashlib.sha256(house.text.encode()).hexdigest()[:12]


async def upload(
    referee: Referee, asker: Asker, data: bytes, game: str | None
) -> tuple[Checked, House | None]:
    """Returns what was found, and the file that a sound one has replaced."""
    require_manager(asker)
    checked = await referee.workers.run(partial(check, data, game), urgent=True)
    if checked.faults:
        return checked, None
    async with referee.store.write() as transaction:
        before = await transaction.houses.get(asker.guild_id, checked.game)
        if checked.changes:
            house = House(checked.game, checked.text, referee.clock())
            await transaction.houses.put(asker.guild_id, house)
        else:
            # A copy of today's standard would only hold back tomorrow's.
            await transaction.houses.delete(asker.guild_id, checked.game)
    return checked, before if before and before.text != checked.text else None


async def reset(referee: Referee, asker: Asker, game: str, mark: str) -> House:
    require_manager(asker)
    async with referee.store.write() as transaction:
        house = await transaction.houses.get(asker.guild_id, game)
        if house is None:
            raise Refusal(f"This server already plays {game} by the standard rules.")
        if mark_of(house) != mark:
            raise Refusal("The house rules have changed since then. Use /house reset again.")
        await transaction.houses.delete(asker.guild_id, game)
    return house

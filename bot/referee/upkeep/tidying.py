"""Keeping the database from growing without limit."""

from bot.referee.referee import Referee
from bot.store.database import Transaction
from rules.errors import Refusal

MB = 1_000_000
# What games may fill, finished ones too: those that one user has opened, and one server's.
MOST_BYTES_MADE, MOST_BYTES_IN_A_SERVER = 250 * MB, 2000 * MB
# So that no other write waits long, nor the clocks.
GAMES_AT_ONCE, _ENTRIES_AT_ONCE, _BATCHES = 3, 200, 20


async def tidy(referee: Referee) -> None:
    for _ in range(_BATCHES):
        async with referee.store.write() as transaction:
            games = await transaction.tidying.tidy(GAMES_AT_ONCE)
            entries = await transaction.outbox.drop_delivered(_ENTRIES_AT_ONCE)
        if not (games or entries):
            return


async def require_space(transaction: Transaction, guild_id: int, maker_id: int | None) -> None:
    way_out = "In an old game's channel, /battle export keeps a copy and /gm delete frees its room."
    if await transaction.tidying.bytes_made_by(maker_id) >= MOST_BYTES_MADE:
        raise Refusal(
            f"The games that one player has opened may fill {MOST_BYTES_MADE // MB} MB, and those "
            f"of this game's maker do. {way_out}"
        )
    if await transaction.tidying.bytes_in(guild_id) >= MOST_BYTES_IN_A_SERVER:
        raise Refusal(
            f"This server's games fill {MOST_BYTES_IN_A_SERVER // MB:,} MB, which is the most. "
            f"{way_out}"
        )

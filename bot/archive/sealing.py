"""Read a game's whole record from the store, and save its digest once the game is over."""

from functools import partial

from bot.archive.digest import NAMING, Entry, nameless, sealed
from bot.archive.export import Record, digest_of
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.records import Snapshot


async def gather(referee: Referee, game_id: int) -> Record:
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.standing(game_id)
        over = not snapshot.game.live
        names = await transaction.seals.of(game_id) if over else await _names(transaction, snapshot)
        steps = await transaction.games.steps(snapshot.game)
        retired = await transaction.seals.retired_secrets(game_id)
    if over and not names:
        await _seal_names(referee, game_id)
        return await gather(referee, game_id)
    positions = [referee.position(snapshot, step) for step in steps]
    return Record(snapshot.game, positions, names.get("players", []), names.get("log", []), retired)


async def seal(referee: Referee, game_id: int) -> None:
    """Store the digest of a game that is over, for its last post."""
    digest = await referee.workers.run(partial(digest_of, await gather(referee, game_id)))
    async with referee.store.write() as transaction:
        await transaction.seals.set_digest(game_id, digest)


async def _seal_names(referee: Referee, game_id: int) -> None:
    async with referee.store.write() as transaction:
        if await transaction.seals.of(game_id):
            return
        names = await _names(transaction, await transaction.games.standing(game_id))
        for part in NAMING:
            for entry in map(sealed, names[part]):
                await transaction.seals.add(game_id, part, entry, nameless(entry))


async def _names(transaction: Transaction, snapshot: Snapshot) -> dict[str, list[Entry]]:
    return {
        "players": [
            {"side": seat.side, "user_id": seat.user_id, "computer": seat.computer}
            for seat in snapshot.seats
        ],
        "log": [vars(act) for act in await transaction.players.acts(snapshot.game.id)],
    }

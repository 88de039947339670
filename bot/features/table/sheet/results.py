"""`/sheet close winner:`. The result goes on the ladder once the opponent confirms it."""

import asyncio
import re

from bot.features.table.sheet import replies, saved_sheets
from bot.posts.markup import bold, mention
from bot.posts.post import Button, Post
from bot.referee import ratings
from bot.referee.asker import Asker, Worded
from bot.referee.clock.schedule import DAY
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.tables.ladder import Claim, Fared
from bot.store.tables.sheets import SheetRow
from rules.errors import Refusal
from rules.sheets import reading
from rules.words import clipped, key

ROUTE = "sheet-result"
OFFERED = (("I won", "me"), ("My opponent won", "opponent"), ("A draw", "draw"))
# Results on a table that one player can have in a server in 24 hours.
MOST_A_DAY = 10
_SAID: dict[str, Fared] = {
    **dict.fromkeys(("me", "i", "myself", "us", "we", "idid"), "won"),
    **dict.fromkeys(("opponent", "myopponent", "them", "they", "enemy", "ilost"), "lost"),
    **dict.fromkeys(("draw", "adraw", "drawn", "tie", "nobody", "noone", "none"), "drew"),
}
_MENTION = re.compile(r"<@!?(\d{1,19})>")


async def claim(referee: Referee, asker: Asker, winner: str, opponent: int | None) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_edit(transaction, asker)
    named = int(found[1]) if (found := _MENTION.search(winner)) else None
    opponent = _opponent(row, asker.user_id, opponent or (named if named in row.players else None))
    outcome = await asyncio.to_thread(_outcome, row, asker.user_id, opponent, winner, named)
    claimed = Claim(row.id, asker.user_id, opponent, outcome)
    async with referee.store.write() as transaction:
        if (await saved_sheets.close(transaction, asker)).id != row.id:
            raise Refusal("The sheet changed just then. Try that again.")
        await _require_room(transaction, asker.guild_id, claimed, referee.clock())
        route = f"{ROUTE}:{await transaction.ladder.add_claim(claimed)}"
    return Post(
        f"{mention(asker.user_id)} closed {bold(row.title)}, and says that {_told(claimed)}.\n"
        f"It counts on this server's ladder once {mention(opponent)} confirms it.",
        buttons=(
            Button("Confirm", f"{route}:yes", "go"),
            Button("Reject", f"{route}:no", "danger"),
        ),
        pings=(opponent,),
    )


def call(claimed: Post) -> Post:
    """An answer is an edit, which notifies nobody. So this follows it."""
    return Post(f"-# {mention(claimed.pings[0])}: a result to confirm.", pings=claimed.pings)


def _opponent(row: SheetRow, user_id: int, given: int | None) -> int:
    others = [each for each in row.players if each != user_id]
    if given and given != user_id:
        return given
    if len(others) != 1:
        has = "more than two players" if others else "no other player"
        raise Refusal(f"This sheet has {has}, so use the opponent option to say who you played.")
    return others[0]


def _outcome(row: SheetRow, user_id: int, opponent: int, typed: str, named: int | None) -> Fared:
    if named in (user_id, opponent):
        return "won" if named == user_id else "lost"
    said = re.sub(r"^side|(won|wins?)$", "", key(typed))
    if said in _SAID:
        return _SAID[said]
    columns = reading.summary(row.sheet).columns
    sides = [each.side for each in columns if said and said in (key(each.side), key(each.name))]
    # As for /sheet add, side A is its first player's.
    if len(sides) == 1 and row.players[0] in (user_id, opponent):
        return "won" if (sides[0] == "A") == (row.players[0] == user_id) else "lost"
    what = f"I cannot tell who won from “{clipped(typed)}”. " if typed else ""
    raise Refusal(f"{what}Give winner: me, opponent or draw.")


def _told(claim: Claim) -> str:
    one, other = mention(claim.claimant), mention(claim.opponent)
    return {
        "won": f"{one} beat {other}",
        "lost": f"{other} beat {one}",
        "drew": f"{one} drew with {other}",
    }[claim.outcome]


async def _require_room(transaction: Transaction, guild_id: int, claim: Claim, now: float) -> None:
    if (had := await transaction.ladder.of_sheet(claim.sheet_id)) and not had.void:
        raise Refusal(
            f"This sheet's game is on the ladder already, as result {had.id}. Close it without a "
            "winner. If that result is wrong, a manager can take it off with /club void."
        )
    for user_id in (claim.claimant, claim.opponent):
        if await transaction.ladder.count_on_tables(guild_id, user_id, now - DAY) >= MOST_A_DAY:
            raise Worded(
                f"{mention(user_id)} has had {MOST_A_DAY} results on a table in 24 hours, which is "
                "the most. Try again tomorrow."
            )


async def answer(referee: Referee, asker: Asker, claim_id: int, agrees: bool) -> Post:
    """Whoever gave a result may reject it, which withdraws it."""
    async with referee.store.write() as transaction:
        claimed, who = await transaction.ladder.claim(claim_id), mention(asker.user_id)
        if claimed is None:
            raise Refusal("That result has been answered, or its sheet reopened or deleted.")
        row = await saved_sheets.to_read(transaction, asker, claimed.sheet_id)
        own = asker.user_id == claimed.claimant
        if asker.user_id != claimed.opponent and (agrees or not own):
            raise Worded(f"That is for {mention(claimed.opponent)} to answer.")
        await transaction.ladder.drop_claim(row.id)
        if not agrees:
            did = "withdraws" if own else "rejects"
            news = f"{who} {did} the result of {bold(row.title)}, so it does not count."
            return replies.news(
                row, [news, "To give another, reopen the sheet and close it again."]
            )
        await _require_room(transaction, row.guild_id, claimed, referee.clock())
        sides = {claimed.claimant: "A", claimed.opponent: "B"}
        winner = {"won": "A", "lost": "B"}.get(claimed.outcome)
        await transaction.ladder.add_table(row.id, referee.clock(), sides, winner)
        changes = await ratings.after_table(transaction, row.guild_id, row.id)
    return Post(f"🤝 {bold(row.title)}: {_told(claimed)}. Confirmed by {who}.\n{changes}")

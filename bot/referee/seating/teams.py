"""Handing units to a team-mate, with the orders already drafted for them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.referee import jobs
from bot.referee.asker import Asker, find_player, playing
from bot.referee.clock.deadlines import keep_time
from bot.referee.referee import Referee
from bot.referee.steps.extra_steps import Commit, attempt
from bot.store.database import Transaction
from bot.store.records import Draft, Seat, Snapshot
from rules.errors import Refusal
from rules.words import clipped, fold, key, listed, same_name

LONGEST_LIST = 600


@dataclass(frozen=True)
class Handover:
    units: list[str]
    # Drafted lines that ordered units on both sides of the divide.
    dropped: list[str]


def _chosen(typed: str, mine: Sequence[str], named: Callable[[str], str]) -> list[str]:
    """Codes, names, ranges such as A1-A4, or all."""
    codes, chosen = {key(unit): unit for unit in mine}, set()
    for part in filter(str.strip, re.split(r"[,;]|\band\b", fold(typed))):
        ends = [key(end) for end in re.split(r"-|\bto\b", part)]
        if len(ends) == 2 and ends[1].isdecimal():
            # A1-3 is a range, as it is in orders.
            ends[1] = ends[0][:1] + ends[1]
        if ends == ["all"]:
            chosen |= set(mine)
        elif len(ends) == 2 and set(ends) <= codes.keys():
            first, last = sorted(mine.index(codes[end]) for end in ends)
            chosen |= set(mine[first : last + 1])
        elif all(key(word) in codes and same_name(word, key(word)) for word in part.split()):
            chosen |= {codes[key(word)] for word in part.split()}
        elif (code := named(part)) in mine:
            chosen.add(code)
        else:
            raise Refusal(f"{clipped(code.strip())} is not yours to give. You have {listed(mine)}.")
    if not chosen:
        raise Refusal("Name the ships to hand over, such as A1, A3-A5.")
    return [unit for unit in mine if unit in chosen]


async def hand_over(
    referee: Referee, asker: Asker, typed: str, to: int, named: Callable[[str], str] = str
) -> Handover:
    """`named` turns a unit's name into its code."""

    async def prepare(snapshot: Snapshot) -> Commit[Handover]:
        game, giver, taker = snapshot.game, playing(snapshot, asker.user_id), snapshot.seat_of(to)
        if taker is None or taker is giver or taker.side != giver.side:
            raise Refusal("Ships can be handed only to a team-mate, with a seat on your side.")
        if giver.units is None:
            raise Refusal("Your team shares one command, so there is nothing to hand over.")
        job = partial(jobs.units, referee.position(snapshot), [giver.side])
        in_play = (await referee.workers.run(job, urgent=True))[giver.side]
        mine = snapshot.share(giver, in_play)
        if not mine:
            raise Refusal("You have no ships to hand over.")
        given = _chosen(typed, mine, named)
        theirs = {*(taker.units or ()), *given}
        changed = {
            giver.number: replace(giver, units=tuple(u for u in giver.units if u not in given)),
            taker.number: replace(taker, units=tuple(sorted(theirs, key=lambda u: (len(u), u)))),
        }
        after = replace(snapshot, seats=tuple(changed.get(s.number, s) for s in snapshot.seats))
        drafts, dropped = await _divide(referee, after, *changed.values())
        if snapshot.clock.deadline and not (snapshot.clock.remind_at or snapshot.units(taker)):
            # It is too late for a reminder, and until now they owed nothing.
            drafts[1] = replace(drafts[1], excused=True)

        async def commit(transaction: Transaction) -> Handover:
            for seat, draft in zip(changed.values(), drafts, strict=True):
                await transaction.games.set_seat(game.id, seat)
                await transaction.games.set_draft(game.id, seat, draft)
            await keep_time(transaction, game.id, referee.clock())
            await transaction.outbox.revise(game.id, game.step)
            news = f"<@{asker.user_id}> hands {listed(given)} to <@{to}>."
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=(to,))
            return Handover(given, dropped)

        return commit

    async with referee.in_turn(asker):
        async with referee.store.read() as transaction:
            snapshot, _ = await find_player(transaction, asker)
        return await attempt(referee, snapshot.game.id, prepare)


async def _divide(
    referee: Referee, snapshot: Snapshot, giver: Seat, taker: Seat
) -> tuple[list[Draft], list[str]]:
    """Both players' drafts once the units have changed hands. Neither stays posted."""
    old, drafts, refused = snapshot.draft(giver).text, [], []
    for seat in (giver, taker):
        draft, units = snapshot.draft(seat).withdrawn(), snapshot.units(seat)
        lost = old.splitlines()
        if old and (seat is giver or seat.user_id not in snapshot.blind):
            base = draft.text if seat is taker else ""
            job = partial(jobs.check, referee.position(snapshot), seat.side, units, base, old)
            checked = await referee.workers.run(job, urgent=True)
            draft, lost = replace(draft, text=checked.draft), [p.line for p in checked.problems]
        drafts.append(draft)
        refused.append(lost)
    return drafts, [line for line in refused[0] if line in refused[1]]

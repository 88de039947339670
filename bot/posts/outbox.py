"""Delivers the outbox: each post once, in order within its game, however long that takes."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TypeVar

from bot.faults import log, log_fault
from bot.posts import troubles
from bot.posts.post import Button, Post
from bot.referee.asker import Stamp
from bot.referee.clock import deadlines
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.outbox import PASSING, OutboxEntry, Trouble
from bot.workers.fair_queue import work_for

# None is for a post that has been overtaken, such as a reminder to someone now ready.
Compose = Callable[[Referee, Snapshot, OutboxEntry], Awaitable[Post | None]]

# In seconds. The wait doubles with each failure, from the first figure up to the second.
RETRY = (1.0, 300.0)
BARRED_RETRY = (60.0, 6 * 3600.0)
# A request that has taken this long is named as a trouble, and makes way for other games'.
SLOW = 20.0
_AT_ONCE = 8
_PAUSE_A_GAME = 0.002
_ASIDE_TRIES = 3
_FOR_A_THREAD = ("Create Public Threads",)

_Answer = TypeVar("_Answer")


class Undelivered(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        # A name that `bot.posts.troubles` can explain.
        self.cause = cause


class Unreachable(Undelivered):
    """The post may or may not have arrived. Try again soon."""


class Barred(Undelivered):
    """The channel is gone or closed to the bot, until someone mends that."""


class Rejected(Undelivered):
    """This post will never be accepted as it is."""


class Deleted(Undelivered):
    """The message to be edited is no longer there."""


class Channels(Protocol):
    """Each post carries a `mark`, by which it can be found again."""

    async def send(self, channel_id: int, post: Post, mark: str) -> int: ...

    async def edit(self, channel_id: int, message_id: int, post: Post, mark: str) -> None: ...

    async def find(self, channel_id: int, mark: str, since: float, text: str = "") -> int | None:
        """A post with no buttons cannot carry its mark, and is known by its `text`."""

    async def direct(self, user_id: int) -> int:
        """The channel for a user's direct messages."""

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> None:
        """Its id is the message's. It is no error if it is there already."""


class Outbox:
    def __init__(self, referee: Referee, channels: Channels, compose: Compose) -> None:
        self._referee, self._channels, self._compose = referee, channels, compose
        self._store = referee.store
        self._busy: set[int] = set()
        # For a game in hand: since when a post that failed or was slow has held up the rest.
        self._held_since: dict[int, float] = {}
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def run(self) -> None:
        """Deliver until cancelled. One game's trouble holds up no other's posts."""
        wrote = self._referee.wrote
        async with asyncio.TaskGroup() as deliveries:
            while True:
                wrote.clear()
                waiting, now = await self._waiting(), self._referee.clock()
                for game_id, retry_at in waiting.items():
                    if retry_at <= now and game_id not in self._busy:
                        self._busy.add(game_id)
                        deliveries.create_task(self._deliver_in_background(game_id))
                pause = min([60.0, *(at - now for at in waiting.values() if at > now)])
                # With a backlog, reading it all again after every write would only add to it.
                await asyncio.sleep(min(len(waiting) * _PAUSE_A_GAME, 0.25))
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await wrote.wait()

    async def flush(self) -> None:
        """Deliver what is waiting, for a caller that does not `run` the outbox."""
        for game_id in await self._waiting():
            await self._deliver(game_id)

    async def hurry(self, channel_id: int) -> list[Trouble]:
        """Retry a channel's waiting posts, since someone is using it, and return their troubles."""
        async with self._store.read() as transaction:
            found = await transaction.outbox.troubles(channel_id)
        if waiting := {each.game_id for each in found if each.stops != "part"}:
            async with self._store.write() as transaction:
                for game_id in waiting:
                    await transaction.outbox.hurry(game_id)
            self._referee.wrote.set()
        return found

    async def _waiting(self) -> dict[int, float]:
        try:
            async with self._store.read() as transaction:
                return await transaction.outbox.waiting_games()
        except Exception as error:
            log_fault(error, "reading the outbox")
            return {}

    async def _deliver_in_background(self, game_id: int) -> None:
        try:
            async with self._slots:
                await self._deliver(game_id)
        except Exception as error:
            # The store itself is failing, so the wait cannot be written there.
            log_fault(error, f"delivering the posts of game {game_id}")
            await asyncio.sleep(30)
        finally:
            self._busy.discard(game_id)
            self._referee.wrote.set()

    async def _deliver(self, game_id: int) -> None:
        try:
            await self._deliver_in_order(game_id)
        finally:
            self._held_since.pop(game_id, None)

    async def _deliver_in_order(self, game_id: int) -> None:
        while True:
            async with self._store.read() as transaction:
                entry = await transaction.outbox.next(game_id)
                snapshot = await transaction.games.snapshot(game_id) if entry else None
            if entry is None or snapshot is None or entry.retry_at > self._referee.clock():
                return None
            work_for(snapshot.game.guild_id, snapshot.game.master_id, game_id)
            if entry.tried_at and not entry.message_id:
                self._held_since.setdefault(game_id, entry.tried_at)
            try:
                if entry.reader_id or entry.channel_id:
                    await self._send_aside(snapshot, entry)
                elif entry.kind == "call" and entry.message_id:
                    await self._start_thread(snapshot, entry)
                elif entry.message_id:
                    await self._edit(snapshot, entry)
                else:
                    await self._send(snapshot, entry)
            except Undelivered as error:
                return await self._put_off(entry, error.cause)
            except Exception as error:
                log_fault(error, f"delivering post {entry.id}")
                return await self._put_off(entry, "fault")

    async def _ask(self, entry: OutboxEntry, request: Coroutine[Any, Any, _Answer]) -> _Answer:
        """Wait for Discord, for as long as its rate limits take. Only stopping cancels that."""
        task = asyncio.create_task(request)
        try:
            await asyncio.wait([task], timeout=SLOW)
            if task.done():
                return task.result()
            self._slots.release()
            try:
                await self._note_slow(entry)
                return await task
            finally:
                await self._slots.acquire()
        except asyncio.CancelledError:
            task.cancel()
            raise

    async def _note_slow(self, entry: OutboxEntry) -> None:
        self._held_since.setdefault(entry.game_id, self._referee.clock())
        try:
            async with self._store.write() as transaction:
                await transaction.outbox.failed(entry, self._referee.clock(), "slow")
        except Exception as error:
            log_fault(error, f"noting that post {entry.id} is slow")

    async def _send(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        channel, mark = snapshot.game.channel_id, _mark(snapshot, entry)
        message_id, flaw = None, ""
        if entry.tried_at:
            find = self._channels.find(channel, mark, entry.tried_at)
            message_id = await self._ask(entry, find)
        if message_id is None:
            post = await self._write(snapshot, entry)
            async with self._store.write() as transaction:
                if post is None:
                    await transaction.outbox.drop(entry)
                    return
                await transaction.outbox.trying(entry, self._referee.clock())
            message_id, flaw = await self._send_what_goes(snapshot, entry, post)
        # What an earlier try left in the channel may be out of date, so it is then edited.
        shown = 1 if entry.tried_at and message_id else entry.revision
        if entry.kind == "call":
            if not message_id:
                raise Barred(flaw)
            # Its thread is still to come. That waits as an edit does, and holds up no new post.
            shown = 0
        async with self._store.write() as transaction:
            await transaction.outbox.shown(entry, shown, message_id, flaw)
            since = self._held_since.get(entry.game_id)
            if entry.kind == "step" and message_id and since:
                await deadlines.posted(transaction, entry, since, self._referee.clock())

    async def _send_what_goes(
        self, snapshot: Snapshot, entry: OutboxEntry, post: Post
    ) -> tuple[int | None, str]:
        """The message, if any version was accepted, and why it is not the whole post."""
        channel, mark = snapshot.game.channel_id, _mark(snapshot, entry)
        versions, flaw = [post], ""
        while versions:
            try:
                send = self._channels.send(channel, versions.pop(0), mark)
                return await self._ask(entry, send), flaw
            except Rejected as rejected:
                log.warning("Post %d was rejected: %s", entry.id, rejected)
                if not flaw:
                    flaw = rejected.cause
                    versions = _lesser(post, _stand_in(snapshot, entry, post.pings, flaw), flaw)
        return None, flaw

    async def _start_thread(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        game, post = snapshot.game, await self._write(snapshot, entry)
        message_id = entry.message_id or 0
        start = partial(self._channels.start_thread, game.channel_id, message_id)
        try:
            if post:
                try:
                    await self._ask(entry, start(post.thread or "Battle"))
                except Rejected:
                    # It may be the name that AutoMod dislikes.
                    await self._ask(entry, start("Battle"))
        except Deleted:
            async with self._store.write() as transaction:
                return await transaction.outbox.post_anew(entry)
        except Undelivered as error:
            lasting = error.cause == "threads full" or error.cause not in PASSING
            if lasting and error.cause != entry.trouble:
                news = troubles.no_thread(error.cause, _FOR_A_THREAD)
                async with self._store.write() as transaction:
                    await transaction.outbox.add(game.id, "notice", game.step, news)
            raise
        async with self._store.write() as transaction:
            await transaction.outbox.shown(entry, entry.revision, message_id)
            if post:
                await transaction.fixtures.set_thread(int(entry.text), message_id)
        return self._referee.changed(game.id)

    async def _send_aside(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        """Outside the game's channel. Its failure must not hold up the game's own posts."""
        post, refused = await self._write(snapshot, entry), False
        try:
            if post:
                channel = entry.channel_id or await self._ask(
                    entry, self._channels.direct(entry.reader_id or 0)
                )
                await self._send_once(channel, post, _mark(snapshot, entry), entry)
        except Undelivered as error:
            if isinstance(error, Unreachable) and entry.failures < _ASIDE_TRIES:
                raise
            refused = True
        async with self._store.write() as transaction:
            await transaction.outbox.drop(entry)
            if refused and entry.reader_id:
                await transaction.outbox.add(
                    entry.game_id, entry.kind, entry.step, pings=entry.pings
                )

    async def _send_once(self, channel: int, post: Post, mark: str, entry: OutboxEntry) -> None:
        if entry.tried_at and await self._ask(
            entry, self._channels.find(channel, mark, entry.tried_at, post.text)
        ):
            return
        async with self._store.write() as transaction:
            await transaction.outbox.trying(entry, self._referee.clock())
        await self._ask(entry, self._channels.send(channel, post, mark))

    async def _edit(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        game, post = snapshot.game, await self._write(snapshot, entry)
        message_id, anew = entry.message_id or 0, False
        # An edit mends the words, but brings no map.
        flaw = entry.flaw if entry.flaw == "uploads" else ""
        try:
            if post:
                post = _mapless(post, flaw) if flaw else post
                edit = self._channels.edit(
                    game.channel_id, message_id, post, _mark(snapshot, entry)
                )
                await self._ask(entry, edit)
        except Deleted:
            anew = game.live and entry.step == game.step
        except Rejected as rejected:
            log.warning("An edit of post %d was rejected: %s", entry.id, rejected)
            flaw = rejected.cause
        except Barred as barred:
            # An edit in an archived thread can be let go, but a post must wait for it to reopen.
            if barred.cause != "archived":
                raise
            flaw = entry.flaw
        async with self._store.write() as transaction:
            if anew:
                await transaction.outbox.post_anew(entry)
            else:
                # The words can still be brought up to date, without the new map.
                again = flaw == "uploads" and entry.flaw != "uploads"
                shown = entry.shown if again else entry.revision
                await transaction.outbox.shown(entry, shown, message_id, flaw)

    async def _write(self, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
        try:
            return await self._compose(self._referee, snapshot, entry)
        except Exception as error:
            log_fault(error, f"writing post {entry.id}")
            waiting = tuple(seat.user_id for seat in snapshot.waiting if seat.user_id)
            return _stand_in(snapshot, entry, waiting)

    async def _put_off(self, entry: OutboxEntry, cause: str) -> None:
        first, longest = RETRY if cause in PASSING else BARRED_RETRY
        wait, now = min(first * 2 ** min(entry.failures, 20), longest), self._referee.clock()
        log.warning("Post %d waits %.0f s: %s", entry.id, wait, cause)
        async with self._store.write() as transaction:
            await transaction.outbox.failed(entry, now + wait, cause)
            if cause != entry.trouble:
                await deadlines.keep_seasons(transaction, now)


def _mark(snapshot: Snapshot, entry: OutboxEntry) -> str:
    """Unique even among the posts of an earlier database in the same channel."""
    seed = f"post|{snapshot.game.secret}|{entry.id}|{entry.copy}"
    return hashlib.sha256(seed.encode()).hexdigest()[:20]


def _mapless(post: Post, cause: str) -> Post:
    return replace(
        post, files=(), text=f"{post.text}\n{troubles.without_files(cause, ['the map'])}"
    )


def _lesser(post: Post, plain: Post, cause: str) -> list[Post]:
    """What to try in place of a post that was rejected, best first."""
    if not post.files:
        return [plain]
    if cause in ("uploads", "too large"):
        return [_mapless(post, cause), plain]
    # If it is the battle's name that AutoMod dislikes, the map can still get through.
    return [replace(plain, files=tuple(replace(file, alt="") for file in post.files)), plain]


def _stand_in(
    snapshot: Snapshot, entry: OutboxEntry, pings: tuple[int, ...], cause: str = ""
) -> Post:
    """No picture and nothing that a user wrote, so there is nothing in it to refuse."""
    stamp, noun = Stamp.of(snapshot.game, entry.step), snapshot.game.noun
    called = "".join(f" <@{user}>" for user in pings)
    reason = f": {troubles.why(cause)}" if cause else "."
    return Post(
        f"The {noun} has moved on, but I could not post its news{reason} See /{noun} map.{called}",
        buttons=(
            Button("Status", "status", stamp=stamp),
            Button("Full report", "report", stamp=stamp),
        ),
        pings=pings,
    )

"""Delivers the outbox: each post once, in order within its game, however long that takes."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.faults import log, log_fault
from bot.posts.post import Button, Post
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.store.outbox import OutboxEntry
from bot.store.records import Snapshot
from bot.workers.fair_queue import work_for

# None is for a letter that has been overtaken, such as a reminder to someone now ready.
Compose = Callable[[Referee, Snapshot, OutboxEntry], Awaitable[Post | None]]

# In seconds. The wait doubles with each failure, from the first figure up to the second.
RETRY = (1.0, 300.0)
BARRED_RETRY = (60.0, 6 * 3600.0)
_AT_ONCE = 8
_PAUSE_A_GAME = 0.002
_ASIDE_TRIES = 3


class Unreachable(Exception):
    """The post may or may not have arrived. Try again soon."""


class Barred(Exception):
    """The channel is gone or closed to the bot, until someone mends that."""


class Rejected(Exception):
    """This post will never be accepted as it is."""


class Deleted(Exception):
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
        # As last read, so that a command need not ask the store.
        self._stuck: dict[int, int] = {}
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

    async def hurry(self, channel_id: int) -> bool:
        """Retry a channel that was barring posts, since someone is using it. True if it was."""
        if game_id := self._stuck.get(channel_id):
            async with self._store.write() as transaction:
                await transaction.outbox.hurry(game_id)
            self._referee.wrote.set()
        return game_id is not None

    async def _waiting(self) -> dict[int, float]:
        try:
            async with self._store.read() as transaction:
                waiting = await transaction.outbox.waiting_games()
                self._stuck = await transaction.outbox.stuck() if waiting else {}
                return waiting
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
        while True:
            async with self._store.read() as transaction:
                entry = await transaction.outbox.next(game_id)
                snapshot = await transaction.games.snapshot(game_id) if entry else None
            if entry is None or snapshot is None or entry.retry_at > self._referee.clock():
                return None
            work_for(snapshot.game.guild_id, snapshot.game.master_id, game_id)
            try:
                if entry.reader_id or entry.channel_id:
                    await self._send_aside(snapshot, entry)
                elif entry.kind == "call" and entry.message_id:
                    await self._start_thread(snapshot, entry)
                else:
                    await (self._edit if entry.message_id else self._send)(snapshot, entry)
            except Barred as barred:
                await self._put_off(entry, BARRED_RETRY, str(barred))
                self._stuck[snapshot.game.channel_id] = game_id
                return None
            except Exception as error:
                if not isinstance(error, Unreachable):
                    log_fault(error, f"delivering post {entry.id}")
                return await self._put_off(entry, RETRY, "")

    async def _send(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        channel, mark = snapshot.game.channel_id, _mark(snapshot, entry)
        message_id = None
        if entry.tried_at:
            message_id = await self._channels.find(channel, mark, entry.tried_at)
        if message_id is None:
            post = await self._write(snapshot, entry)
            async with self._store.write() as transaction:
                if post is None:
                    await transaction.outbox.drop(entry)
                    return
                await transaction.outbox.trying(entry, self._referee.clock())
            plain = _stand_in(snapshot, entry, post.pings)
            # If it is the battle's name that AutoMod dislikes, the map can still get through.
            with_map = replace(plain, files=tuple(replace(file, alt="") for file in post.files))
            for version in dict.fromkeys((post, with_map, plain)):
                try:
                    message_id = await self._channels.send(channel, version, mark)
                    break
                except Rejected as rejected:
                    log.warning("Post %d was rejected: %s", entry.id, rejected)
        # What an earlier try left in the channel may be out of date, so it is then edited.
        shown = 1 if entry.tried_at and message_id else entry.revision
        if entry.kind == "call" and message_id:
            # Its thread is still to come. That waits as an edit does, and holds up no new post.
            shown = 0
        async with self._store.write() as transaction:
            await transaction.outbox.shown(entry, shown, message_id)

    async def _start_thread(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        game, post = snapshot.game, await self._write(snapshot, entry)
        message_id, started = entry.message_id or 0, False
        try:
            if post:
                name = post.thread or "Battle"
                await self._channels.start_thread(game.channel_id, message_id, name)
                started = True
        except Deleted:
            async with self._store.write() as transaction:
                return await transaction.outbox.post_anew(entry)
        except Rejected as rejected:
            log.warning("The thread of post %d was rejected: %s", entry.id, rejected)
        async with self._store.write() as transaction:
            await transaction.outbox.shown(entry, entry.revision, message_id)
            if started:
                await transaction.campaigns.set_thread(int(entry.text), message_id)
        return self._referee.changed(game.id)

    async def _send_aside(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        """Outside the game's channel. Its failure must not hold up the game's own posts."""
        post, refused = await self._write(snapshot, entry), False
        try:
            if post:
                channel = entry.channel_id or await self._channels.direct(entry.reader_id or 0)
                await self._send_once(channel, post, _mark(snapshot, entry), entry)
        except (Barred, Rejected, Deleted, Unreachable) as error:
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
        if entry.tried_at and await self._channels.find(channel, mark, entry.tried_at, post.text):
            return
        async with self._store.write() as transaction:
            await transaction.outbox.trying(entry, self._referee.clock())
        await self._channels.send(channel, post, mark)

    async def _edit(self, snapshot: Snapshot, entry: OutboxEntry) -> None:
        game, post = snapshot.game, await self._write(snapshot, entry)
        message_id, anew = entry.message_id or 0, False
        try:
            if post:
                mark = _mark(snapshot, entry)
                await self._channels.edit(game.channel_id, message_id, post, mark)
        except Deleted:
            anew = game.live and entry.step == game.step
        except Rejected as rejected:
            log.warning("An edit of post %d was rejected: %s", entry.id, rejected)
        async with self._store.write() as transaction:
            if anew:
                await transaction.outbox.post_anew(entry)
            else:
                await transaction.outbox.shown(entry, entry.revision, message_id)

    async def _write(self, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
        try:
            return await self._compose(self._referee, snapshot, entry)
        except Exception as error:
            log_fault(error, f"writing post {entry.id}")
            waiting = tuple(seat.user_id for seat in snapshot.waiting if seat.user_id)
            return _stand_in(snapshot, entry, waiting)

    async def _put_off(self, entry: OutboxEntry, retry: tuple[float, float], trouble: str) -> None:
        wait = min(retry[0] * 2 ** min(entry.failures, 20), retry[1])
        log.warning("Post %d waits %.0f s: %s", entry.id, wait, trouble or "not delivered")
        async with self._store.write() as transaction:
            await transaction.outbox.failed(entry, self._referee.clock() + wait, trouble)


def _mark(snapshot: Snapshot, entry: OutboxEntry) -> str:
    """Unique even among the posts of an earlier database in the same channel."""
    seed = f"post|{snapshot.game.secret}|{entry.id}|{entry.copy}"
    return hashlib.sha256(seed.encode()).hexdigest()[:20]


def _stand_in(snapshot: Snapshot, entry: OutboxEntry, pings: tuple[int, ...]) -> Post:
    """No picture and nothing that a user wrote, so there is nothing in it to refuse."""
    stamp, noun = Stamp.of(snapshot.game, entry.step), snapshot.game.noun
    called = "".join(f" <@{user}>" for user in pings)
    return Post(
        f"The {noun} has moved on, but I could not post its news. See /{noun} map.{called}",
        buttons=(Button("Status", "status", stamp), Button("Full report", "report", stamp)),
        pings=pings,
    )

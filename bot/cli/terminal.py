"""A battle in the terminal, through the same referee, store, outbox and renderer as on Discord."""

import hashlib
import re
import signal
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType
from typing import get_args

from bot.features.battles.presenter import with_battles
from bot.posts.compose import compose
from bot.posts.markup import plain
from bot.posts.outbox import Outbox
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.seating.lobby import UMPIRE, Proposal, open_game
from bot.store.database import open_store
from bot.workers.pool import Threads
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.game import Level
from rules.words import choose

YOU = Asker(guild_id=0, channel_id=0, user_id=1)


def propose(
    ruleset: str,
    scenario: str | None,
    options: str,
    seed: int | None,
    level: str,
    side: str | None = None,
    show: bool = False,
) -> Proposal:
    if (side or "").casefold() == UMPIRE:
        raise Refusal("To watch without playing, use `navarch demo`.")
    chosen = choose("level", level, {each: each for each in get_args(Level)})
    proposal = Proposal(
        ruleset, scenario, options=options, side=side, computer=True, show=show, level=chosen
    )
    if seed is None:
        return proposal
    return replace(proposal, secret=hashlib.sha256(str(seed).encode()).hexdigest())


@contextmanager
def sigterm_as_ctrl_c() -> Iterator[None]:
    """So that the battle's temporary folder is removed."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        # While the loop runs, asyncio's handler cancels the task instead of raising.
        handler = signal.getsignal(signal.SIGINT)
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)

    before = signal.signal(signal.SIGTERM, interrupt)
    # A background job ignores SIGINT, and asyncio then sets no handler. An interrupt that was
    # raised while the database opens would leave its thread running, and the process would hang.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
        signal.signal(signal.SIGINT, inherited)


class Screen:
    """Stands where a channel would: prints each post and writes its files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sent = 0
        # The outbox would retry a post for ever, so what stopped one is kept for the caller.
        self.trouble: Exception | None = None
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Refusal(f"Maps cannot be written to {self._folder}: {error.strerror}.") from None

    def show(self, post: Post) -> None:
        lines = [plain(re.sub(r"(?<!\\)<@\d+>", "you", post.text))]
        for file in post.files:
            with self._writing():
                (self._folder / file.name).write_bytes(file.data)
            lines.append(f"Picture: {self._folder / file.name}")
        print("\n".join(lines) + "\n", flush=True)

    async def send(self, channel_id: int, post: Post, mark: str) -> int:
        try:
            if not self.trouble:
                self.show(post)
        except (Refusal, OSError) as error:
            self.trouble = error
        self._sent += 1
        return self._sent

    async def edit(self, channel_id: int, message_id: int, post: Post, mark: str) -> None:
        """What is printed stays as it is."""

    async def find(self, channel_id: int, mark: str, since: float, text: str = "") -> int | None:
        return None

    async def direct(self, user_id: int) -> int:
        return YOU.channel_id

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> None:
        """A terminal has none."""


@dataclass(frozen=True)
class Terminal:
    referee: Referee
    screen: Screen
    outbox: Outbox

    async def catch_up(self) -> bool:
        """Print the posts of every step that is due. Returns whether the battle goes on."""
        while self.referee.busy:
            await self.referee.wrote.wait()
            self.referee.wrote.clear()
            await self._flush()
        await self._flush()
        snapshot = await self.referee.look(YOU)
        if snapshot.due:
            raise Refusal("The battle stopped on an error, which is shown above.")
        return snapshot.game.live

    async def _flush(self) -> None:
        await self.outbox.flush()
        if self.screen.trouble:
            raise self.screen.trouble


@asynccontextmanager
async def open_terminal(proposal: Proposal, maps: Path) -> AsyncIterator[Terminal]:
    with tempfile.TemporaryDirectory(prefix="navarch-") as folder:
        async with open_store(Path(folder) / "battle.db") as store:
            referee = with_battles(Referee(store, Threads(), rulesets()))
            try:
                await open_game(referee, YOU, proposal)
                screen = Screen(maps)
                yield Terminal(referee, screen, Outbox(referee, screen, compose))
            finally:
                await referee.close()


async def watch(proposal: Proposal, maps: Path) -> None:
    async with open_terminal(proposal, maps) as terminal:
        await terminal.catch_up()

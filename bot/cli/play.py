"""`navarch play`: orders typed at a prompt, against the computer."""

import asyncio
import shlex
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.cli.terminal import YOU, Terminal, open_terminal, sigterm_as_ctrl_c
from bot.features.battles import lookups
from bot.features.battles.guide import order_examples
from bot.features.help import rulebook
from bot.features.orders import replies
from bot.posts.markup import escape
from bot.posts.post import Post
from bot.referee import drafts
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from rules.errors import Refusal

_COMMANDS = (
    "Type orders, then `ready` to play the turn. Also: `help`, `orders`, `roster` (or "
    "`roster A1`), `measure A1 B2`, `map A1`, `report`, `rules ram`, `concede`, `quit`."
)


def play_computer(proposal: lobby.Proposal, maps: Path) -> None:
    # The loop runs only between prompts, so that waiting for a line blocks nothing.
    with sigterm_as_ctrl_c(), asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            terminal = runner.run(stack.enter_async_context(open_terminal(proposal, maps)))
            going = runner.run(terminal.catch_up())
            terminal.screen.show(runner.run(_help(terminal.referee)))
            with suppress(EOFError):
                while going and (line := input("orders> ").strip()).lower() not in ("quit", "exit"):
                    going = runner.run(_obey(terminal, line))
        finally:
            runner.run(stack.aclose())


async def _obey(terminal: Terminal, line: str) -> bool:
    try:
        if line:
            terminal.screen.show(await _answer(terminal.referee, line))
    except Refusal as refusal:
        terminal.screen.show(Post(escape(str(refusal))))
    return await terminal.catch_up()


async def _answer(referee: Referee, line: str) -> Post:
    word, _, rest = line.removeprefix("/").partition(" ")
    match word.lower(), rest.strip():
        case "ready" | "go", "":
            return replies.readied(referee, await drafts.set_ready(referee, YOU, True))
        case "help" | "?", _:
            return await _help(referee)
        case "orders", "":
            return await replies.previewed(referee, await drafts.show(referee, YOU))
        case "roster", ship:
            return await lookups.roster(referee, YOU, ship or None)
        case "measure", places:
            return await lookups.measured(referee, YOU, *_two(places))
        case "map", ship:
            post = await lookups.chart(referee, YOU, None, ship or None)
            return replace(post, files=tuple(replace(f, name="view.png") for f in post.files))
        case "report", turn if not turn or (turn.isdecimal() and len(turn) < 4):
            return await lookups.report(referee, YOU, int(turn) if turn else None)
        case "rules" | "rule", topic:
            return await rulebook.look_up(referee, YOU, topic)
        case "concede", "":
            await lobby.concede(referee, YOU)
            return Post("You have conceded.")
        case "orders", text:
            line = text
    return await replies.previewed(referee, await drafts.write(referee, YOU, line))


def _two(places: str) -> tuple[str, str]:
    with suppress(ValueError):
        start, end = places.split(" to ") if " to " in places else shlex.split(places)
        return start, end
    raise Refusal("Name two ships or points: measure A1 B2, or measure A1 to 20,14.")


async def _help(referee: Referee) -> Post:
    battle = await lookups.battle_of(referee, YOU)
    return Post("\n".join([*order_examples(battle, battle.side), _COMMANDS]))

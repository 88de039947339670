"""`/rules`: find a rule, and word it for Discord."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from bot.posts.markup import bold, code, escape
from bot.posts.post import Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.battle.ruleset import Ruleset
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.house.quoting import own_figures
from rules.rulebook import Rule, pages, rules_of, search
from rules.words import clipped

_STANDINGS = {
    "source": "from the published rules",
    "found": "found elsewhere in the published game, or in players' summaries of it",
    "reading": "how we settle a doubt in the published rules",
    "house": "ours, and not the work of the game's author",
}
_SEE_ALSO = 6
_MOST_QUOTED = 8


async def look_up(referee: Referee, asker: Asker, topic: str) -> Post:
    topic, here = topic.strip(), await referee.game_here(asker)
    if not topic and not here:
        games = ", ".join(map(code, pages()))
        return Post(f"Give `/rules` a topic such as `ram`, or a game for its contents: {games}.")
    if not topic or topic.casefold() in pages():
        return await asyncio.to_thread(_contents, topic.casefold() or here or "")
    found = await asyncio.to_thread(search, topic, here)
    if not found:
        raise Refusal(
            f"No rule mentions “{clipped(topic)}”. /rules alone lists what there is, "
            "and /help explains commands and deadlines."
        )
    rule, *others = found
    cautions = await _changed_here(referee, asker, rule)
    if here in rulesets() and rule.game in rulesets().keys() - {here}:
        cautions = [f"⚠️ This is not a rule of {here}, which is the game in this channel."]
    return _page(rule, others, cautions)


async def _changed_here(referee: Referee, asker: Asker, rule: Rule) -> list[str]:
    """The figures in force, where they are not the page's. A live game keeps its own."""
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.in_channel(asker.channel_id)
        edition = await transaction.houses.edition(asker.guild_id, rule.game)
    changed, whose = not edition.is_standard, "This server has its own"
    book: Callable[[], Any] | None = edition.book
    if (
        snapshot
        and snapshot.game.live
        and await presenter_of(referee, snapshot).ruleset_name(referee, snapshot) == rule.game
    ):
        changed, position = snapshot.game.summary.house_rules, referee.position(snapshot)
        whose = f"This {snapshot.game.noun} uses the server's own, as they stood when it was opened"
        book = position.book if isinstance(position.game, Ruleset) else None
    if not changed:
        return []
    figures = await asyncio.to_thread(_quoted, rule, book) if book else []
    if not figures:
        return [f"⚠️ These are the standard figures. {whose}: see `/house show`."]
    return [f"⚠️ {whose}:", *figures, "-# The standard rule:"]


def _quoted(rule: Rule, book: Callable[[], Any]) -> list[str]:
    lines = [f"- {escape(each)}" for each in own_figures(rule.game, book(), rule.number)]
    if len(lines) > _MOST_QUOTED:
        lines[_MOST_QUOTED:] = [f"- …and {len(lines) - _MOST_QUOTED} more: see `/house show`."]
    return lines


def _page(rule: Rule, others: list[Rule], cautions: list[str]) -> Post:
    lines = [
        f"{bold(f'{rule.number} {rule.title}')} · {rule.game}",
        *cautions,
        _for_discord(rule.text),
        f"-# Standing: {rule.standing} ({_STANDINGS[rule.standing]}).",
    ]
    if others:
        lines.append("See also: " + ", ".join(map(_cited, others[:_SEE_ALSO])))
    return Post("\n".join(lines), overflow="rule.txt")


def _cited(rule: Rule) -> str:
    return f"{code(rule.citation)} {rule.title}"


def _contents(game: str) -> Post:
    sections: dict[str, list[str]] = {}
    for rule in rules_of(game):
        sections.setdefault(rule.section, []).append(f"{rule.number} {rule.title}")
    lines = (f"{bold(section)}: {', '.join(rules)}" for section, rules in sections.items())
    heading = f"{bold(pages()[game])}. Read one with {code(f'/rules {game} 1.1')}."
    return Post("\n".join([heading, *lines]), overflow="rules.txt")


def _for_discord(markdown: str) -> str:
    """Discord keeps every line break, and has no tables."""
    paragraphs = markdown.split("\n\n")
    return "\n".join(
        _rows(each) if each.startswith("|") else re.sub(r"\n(?!- )\s*", " ", each)
        for each in paragraphs
    )


def _rows(table: str) -> str:
    head, _, *rows = (
        [c.strip() for c in line.strip("|").split("|")] for line in table.splitlines()
    )
    lines = []
    for first, *cells in rows:
        pairs = [
            f"{name.lower()} {cell}" for name, cell in zip(head[1:], cells, strict=True) if cell
        ]
        lines.append(f"- **{first}**: {', '.join(pairs) if len(cells) > 1 else cells[0]}")
    return "\n".join(lines)

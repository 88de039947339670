"""`/rules`."""

import asyncio
import re

from bot.posts.markup import bold, code
from bot.posts.post import Post
from bot.referee.asking import Asker
from bot.referee.referee import Referee
from rules.errors import Refusal
from rules.rulebook import Rule, pages, rules_of, search
from rules.words import clipped

_STANDINGS = {
    "source": "from the published rules",
    "found": "found elsewhere in the published game, or in players' summaries of it",
    "reading": "how we settle a doubt in the published rules",
    "house": "ours, and not the work of the game's author",
}
_SEE_ALSO = 6


async def game_here(referee: Referee, asker: Asker) -> str | None:
    try:
        return (await referee.look(asker)).game.kind
    except Refusal:
        return None


async def look_up(referee: Referee, asker: Asker, topic: str) -> Post:
    return await asyncio.to_thread(_look_up, topic.strip(), await game_here(referee, asker))


def _look_up(topic: str, here: str | None) -> Post:
    if not topic and not here:
        games = ", ".join(map(code, pages()))
        return Post(f"Give `/rules` a topic such as `ram`, or a game for its contents: {games}.")
    if not topic or topic.casefold() in pages():
        return _contents(topic.casefold() or here or "")
    found = search(topic, here)
    if not found:
        raise Refusal(f"No rule mentions “{clipped(topic)}”. /rules alone lists what there is.")
    rule, *others = found
    lines = [
        f"{bold(f'{rule.number} {rule.title}')} · {rule.game}",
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

"""A server's own campaign charts: showing what a text would make, saving it, and removing it."""

from collections.abc import Sequence
from functools import partial

from bot.features.house_rules import replies
from bot.features.house_rules.drafts import kept_text
from bot.features.house_rules.saving import require_manager
from bot.posts.markup import bold, code, escape
from bot.posts.post import LONGEST_BOX, Box, Button, File, Form, Post
from bot.posts.seen_step import LONGEST_ALT
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.house_rules import HouseChart
from render.campaign.map import draw_campaign
from rules.campaign.founding import found
from rules.campaign.theatre import Theatre
from rules.campaign.view import view_of
from rules.edition import Edition
from rules.errors import Refusal
from rules.house.theatres.checking import require_short, survey
from rules.house.theatres.reading import EXAMPLE, has_title
from rules.words import choose, clipped, counted, key, listed

MOST_CHARTS = 10
_GONE = "I no longer have that chart's text. Send it again."


def _form(text: str) -> Form:
    if len(text) > LONGEST_BOX:
        raise Refusal(
            "That chart is too long for a form. /house charts gives its file, to change and send "
            "back with /house chart."
        )
    hint = "Positions are east, north on any scale, or squares such as C4. Coasts are optional."
    return Form("A campaign chart", "chart-form", (Box("Chart", text, hint, lines=True),))


async def charts_here(referee: Referee, asker: Asker) -> list[HouseChart]:
    async with referee.store.read() as transaction:
        return await transaction.houses.charts(asker.guild_id)


async def _named(referee: Referee, asker: Asker, typed: str) -> HouseChart:
    charts = await charts_here(referee, asker)
    if not charts:
        raise Refusal("This server has no charts of its own. /house chart makes one.")
    return choose("chart of this server's", typed, {each.title: each for each in charts})


async def form(referee: Referee, asker: Asker, name: str = "", mark: str = "") -> Form:
    """With a saved chart, with a draft, or else with an example to write over."""
    if mark:
        return _form(await kept_text(referee, asker, mark, _GONE))
    charts = await charts_here(referee, asker)
    saved = next((each.text for each in charts if key(each.title) == key(name)), None)
    _, _, untitled = EXAMPLE.partition("\n")
    return _form(saved or (f"Title: {name[:100]}\n{untitled}" if name else EXAMPLE))


async def preview(referee: Referee, asker: Asker, text: str, title: str = "") -> Post:
    """It is kept first, so that nothing typed is lost. `title` is for a text that has none."""
    require_manager(asker)
    require_short(text)
    if title and not has_title(text):
        # At the end, so that the lines keep their numbers.
        text = f"{text.rstrip()}\nTitle: {title[:100]}\n"
    async with referee.store.write() as transaction:
        mark = await transaction.houses.keep_draft(asker.guild_id, text)
        titles = [each.title for each in await transaction.houses.charts(asker.guild_id)]
    return await referee.workers.run(partial(_previewed, text, mark, titles), urgent=True)


def _previewed(text: str, mark: str, titles: Sequence[str]) -> Post:
    found = survey(text)
    edit = (Button("Edit", f"chart-edit:{mark}"),) if len(text) <= LONGEST_BOX else ()
    if found.theatre is None:
        return replies.faulty(found.faults, edit)
    lines = ["**Not saved yet.**"]
    if key(found.theatre.title) in map(key, titles):
        lines[0] += " It will replace the chart of that title."
    notes, files = replies.bulleted(found.notes, "notes.txt")
    lines += [*_described(found.theatre), notes]
    buttons = (Button("Save", f"chart-save:{mark}", "go"), *edit)
    return Post("\n".join(filter(None, lines)), (_picture(found.theatre), *files), buttons)


def _size(theatre: Theatre) -> str:
    most = max(theatre.homes)
    return (
        f"{counted(len(theatre.places), 'place')} and {counted(len(theatre.lanes), 'lane')}, "
        f"for {f'2 to {most}' if most > 2 else 2} factions"
    )


def _described(theatre: Theatre) -> list[str]:
    fewer = [f"{n} factions take {listed(homes)}." for n, homes in theatre.homes.items()][:-1]
    lines = [f"{bold(theatre.title)}: {_size(theatre)}.", escape(theatre.story)]
    return [*filter(None, lines), *([f"-# {escape(' '.join(fewer))}"] if fewer else [])]


def _picture(theatre: Theatre) -> File:
    """As a war on it would open. Any game would do, since no ships are shown."""
    war = found(Edition("ancient"), theatre, max(theatre.homes))
    picture = draw_campaign(view_of(war.state, war.book, None), theatre.title, "At the start")
    lanes = (f"{name} joins {listed(theatre.neighbours(name))}." for name in theatre.places)
    return File("chart.png", picture, clipped(" ".join(lanes), LONGEST_ALT))


def _file(chart: HouseChart, suffix: str = "") -> File:
    name = "".join(each for each in key(chart.title) if each.isascii()) or "own"
    return File(f"{name}-chart{suffix}.txt", chart.text.encode())


async def save(referee: Referee, asker: Asker, mark: str) -> Post:
    text = await kept_text(referee, asker, mark, _GONE)
    found = await referee.workers.run(partial(survey, text), urgent=True)
    if found.theatre is None:
        return replies.faulty(found.faults, ())
    chart = HouseChart(found.theatre.title, text, found.theatre.model_dump_json())
    async with referee.store.write() as transaction:
        others = await transaction.houses.charts(asker.guild_id)
        if sum(key(each.title) != key(chart.title) for each in others) >= MOST_CHARTS:
            raise Refusal(
                f"A server may have {MOST_CHARTS} charts. Remove one with /house charts, and "
                "press Save again."
            )
        await transaction.houses.put_chart(asker.guild_id, chart)
    return Post(
        f"**Saved.** {code(f'/campaign new chart:{chart.title}')} opens a war on it. "
        "Campaigns that are already open keep the charts that they have.",
        keeps_files=True,
    )


async def show(referee: Referee, asker: Asker, name: str = "") -> Post:
    if name:
        chart = await _named(referee, asker, name)
        return await referee.workers.run(partial(_shown, chart, asker.manager), urgent=True)
    charts = await charts_here(referee, asker)
    if not charts:
        return Post("This server has no charts of its own. A manager adds one with `/house chart`.")
    lines = [f"• {bold(each.title)}: {_size(each.theatre())}" for each in charts]
    more = "`/house charts name:` shows one, and `/campaign new chart:` opens a war on it."
    return Post("\n".join(["**This server's campaign charts**", *lines, more]))


def _shown(chart: HouseChart, manager: bool) -> Post:
    theatre, remove = chart.theatre(), Button("Remove", f"chart-remove:{chart.mark}", "danger")
    files = _picture(theatre), _file(chart)
    return Post("\n".join(_described(theatre)), files, (remove,) if manager else ())


async def remove(referee: Referee, asker: Asker, mark: str) -> Post:
    require_manager(asker)
    async with referee.store.write() as transaction:
        charts = await transaction.houses.charts(asker.guild_id)
        if (chart := next((each for each in charts if each.mark == mark), None)) is None:
            raise Refusal("That chart has been changed or removed since. Use /house charts again.")
        await transaction.houses.delete_chart(asker.guild_id, chart)
    text = f"{bold(chart.title)} is removed, and its text is attached. Campaigns on it play on."
    return Post(text, (_file(chart, "-old"),))

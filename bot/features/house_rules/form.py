"""The forms of `/house class`, `table`, `scenario` and `chart`, and their buttons."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.features.house_rules import charts, drafts
from bot.features.house_rules.saving import require_manager
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.router import Used, show_form
from bot.posts.post import Box, Form
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_for
from rules.house.forms import scenario_form
from rules.house.forms.lines import Page
from rules.house.forms.proposals import Filled, blank_pages, class_pages
from rules.house.standard import house_limits_of
from rules.words import choose

Maker = Callable[[Referee, Asker], Awaitable[Form]]


async def open_form(interaction: discord.Interaction, make: Maker) -> None:
    # A form must be the first response, so its reads come before acknowledging.
    try:
        require_manager(asker := asker_of(interaction))
        form = await make(services(interaction).referee, asker)
    except Exception as error:
        await answer(interaction, partial(fail, error))
    else:
        await show_form(interaction, form)


def _form(subject: str, game: str, about: str, pages: Sequence[Page]) -> Form:
    boxes = (
        Box(page.label, page.text, page.hint, page.lines, not page.lines, page.example)
        for page in pages
    )
    title = f"{subject.capitalize()}: {about or game}"
    return Form(title, f"house-form:{subject}:{game}:{about}", tuple(boxes))


async def for_class(referee: Referee, asker: Asker, game: str, like: str, name: str) -> Form:
    edition = await drafts.edition_here(referee, asker, game)

    def made() -> Form:
        kind = fleet_rules_for(edition).class_name(like.removeprefix(f"{game} "))
        return _form("class", game, kind, class_pages(edition, kind, name[:100]))

    return await asyncio.to_thread(made)


async def for_table(referee: Referee, asker: Asker, game: str, typed: str) -> Form:
    if not (tables := house_limits_of(game).tables):
        raise Refusal(f"There are no dice tables in {game}. /house class changes its factors.")
    name = choose("table", typed, {name: name for name in tables})
    edition = await drafts.edition_here(referee, asker, game)
    return _form("table", game, name, [tables[name].page(await asyncio.to_thread(edition.book))])


async def for_scenario(
    referee: Referee, asker: Asker, game: str, win: str, names: Sequence[str]
) -> Form:
    async with referee.store.read() as transaction:
        fleets = [
            (await transaction.fleets.find(asker.user_id, name)).fleet if name else None
            for name in names
        ]
    if other := next((each for each in fleets if each and each.game != game), None):
        raise Refusal(f"{other.name} is a fleet for {other.game}, not {game}.")
    edition = await drafts.edition_here(referee, asker, game)
    pages = await asyncio.to_thread(scenario_form.pages, edition, win, fleets)
    return _form("scenario", game, "", pages)


async def take_form(interaction: discord.Interaction, used: Used) -> None:
    fields = dict(zip(("subject", "game", "about"), used.about, strict=True))
    filled = Filled.model_validate(fields | {"texts": used.values})
    # A form opened by Edit rewrites its preview, so that no outdated Save is left to press.
    await answer(
        interaction,
        partial(drafts.preview, filled=filled),
        typed="\n\n".join(used.values),
        shown="in place" if interaction.message else "private",
    )


async def edit_pressed(interaction: discord.Interaction, used: Used) -> None:
    async def make(referee: Referee, asker: Asker) -> Form:
        filled = await drafts.stored(referee, asker, used.about[0])
        edition = await drafts.edition_here(referee, asker, filled.game)
        blank = await asyncio.to_thread(blank_pages, edition, filled)
        pages = [page._replace(text=text) for page, text in zip(blank, filled.texts, strict=True)]
        return _form(filled.subject, filled.game, filled.about, pages)

    await open_form(interaction, make)


async def save_pressed(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(drafts.save, mark=used.about[0]), shown="in place")


async def take_chart(interaction: discord.Interaction, used: Used) -> None:
    await answer(
        interaction,
        partial(charts.preview, text=used.values[0]),
        typed=used.values[0],
        shown="in place" if interaction.message else "private",
    )


async def edit_chart(interaction: discord.Interaction, used: Used) -> None:
    await open_form(interaction, partial(charts.form, mark=used.about[0]))


async def save_chart(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(charts.save, mark=used.about[0]), shown="in place")

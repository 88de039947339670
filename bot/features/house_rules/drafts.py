"""A filled-in form: showing what it would make, and saving it."""

from functools import partial

from bot.features.fleets.ship_classes import card_lines, picture
from bot.features.house_rules import replies
from bot.features.house_rules.saving import require_manager
from bot.posts.markup import bold, code, escape
from bot.posts.post import Button, File, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.house_rules import House
from render.map.draw import draw_map
from rules.battle.display.mapping import scene_of
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import fleet_rules_for
from rules.house.forms.proposals import Filled, Proposal, dice_table, propose


async def edition_here(referee: Referee, asker: Asker, game: str) -> Edition:
    async with referee.store.read() as transaction:
        return await transaction.houses.edition(asker.guild_id, game)


async def kept_text(referee: Referee, asker: Asker, mark: str, gone: str) -> str:
    require_manager(asker)
    async with referee.store.read() as transaction:
        draft = await transaction.houses.draft(asker.guild_id, mark)
    if draft is None:
        raise Refusal(gone)
    return draft


async def stored(referee: Referee, asker: Asker, mark: str) -> Filled:
    gone = "I no longer have that form. Fill it in again."
    return Filled.model_validate_json(await kept_text(referee, asker, mark, gone))


async def preview(referee: Referee, asker: Asker, filled: Filled) -> Post:
    """It is kept first, so that nothing typed is lost."""
    require_manager(asker)
    async with referee.store.write() as transaction:
        mark = await transaction.houses.keep_draft(asker.guild_id, filled.model_dump_json())
    edition = await edition_here(referee, asker, filled.game)
    return await referee.workers.run(partial(_previewed, edition, filled, mark), urgent=True)


async def save(referee: Referee, asker: Asker, mark: str) -> Post:
    """The form is laid over the house rules as they are now, so others' changes are kept."""
    filled = await stored(referee, asker, mark)
    edition = await edition_here(referee, asker, filled.game)
    proposal = await referee.workers.run(partial(propose, edition, filled), urgent=True)
    if proposal.faults:
        return replies.faulty(proposal.faults, _again(filled, mark))
    async with referee.store.write() as transaction:
        now = await transaction.houses.get(asker.guild_id, filled.game)
        if (now.text if now else "") != edition.text:
            raise Refusal("The house rules changed as I was saving. Press Save again.")
        if proposal.changes:
            house = House(filled.game, proposal.text, referee.clock())
            await transaction.houses.put(asker.guild_id, house)
    opening = f"/battle new ruleset:{filled.game} scenario:{proposal.name}"
    uses = {
        "class": f"{code(f'/ship name:{proposal.name}')} shows her card.",
        "scenario": f"{code(opening)} opens it.",
    }
    lines = [f"**Saved in the house rules for {filled.game}.**", uses.get(filled.subject, "")]
    lines.append(replies.serves(filled.game))
    return Post("\n".join(filter(None, lines)), keeps_files=True)


def _again(filled: Filled, mark: str) -> tuple[Button, ...]:
    return () if filled.subject == "addition" else (Button("Edit", f"house-edit:{mark}"),)


def _previewed(edition: Edition, filled: Filled, mark: str) -> Post:
    try:
        proposal = propose(edition, filled)
    except Refusal as refusal:
        proposal = Proposal("", [str(refusal)])
    if proposal.faults:
        return replies.faulty(proposal.faults, _again(filled, mark))
    if not proposal.changes:
        return Post("That changes nothing.", buttons=_again(filled, mark))
    after = Edition(edition.game, proposal.text, edition.criticals)
    text, files = replies.bulleted(proposal.changes, "changes.txt")
    lines = [text]
    if filled.subject == "class":
        card = fleet_rules_for(after).card(Listed(name="", kind=proposal.name))
        lines, files = [*card_lines(card), text], (picture(card), *files)
    elif filled.subject == "table":
        rows = dice_table(filled.game, proposal.name).lines(after.book())
        lines, files = [bold(f"The {proposal.name} table"), *map(escape, rows)], ()
    elif filled.subject == "scenario":
        lines, files = _scenario(after, proposal.name)
    notes = (f"-# {escape(note)}" for note in proposal.notes)
    buttons = (Button("Save", f"house-save:{mark}", "go"), *_again(filled, mark))
    return Post("\n".join(["**Not saved yet.**", *notes, *lines]), files, buttons)


def _scenario(edition: Edition, name: str) -> tuple[list[str], tuple[File, ...]]:
    ruleset = rulesets()[edition.game]
    opening = ruleset.set_up(name, "", edition.book(), edition.scenarios())
    summary, view = opening.summary, ruleset.view(opening.state, opening.book, None)
    names = {side: escape(each) for side, each in summary.sides.items()}
    lines = [bold(summary.title), *filter(None, [escape(summary.story)])]
    lines += [f"**{names[side]}** ({side}): {escape(summary.forces[side])}" for side in names]
    lines += [ruleset.to_win(view).format_map(names), f"-# {escape(summary.options)}"]
    scene = scene_of(ruleset, view).model_copy(update={"whole": True})
    chart = File("scenario.png", draw_map(scene), "The fleets at the start.")
    return lines, (chart,)

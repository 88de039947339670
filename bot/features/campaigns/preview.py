"""The private preview of a season's orders, and how to write them."""

from bot.features.campaigns import menus
from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.posts.markup import block, code, escape
from bot.posts.post import Post
from bot.referee.asker import Stamp
from bot.referee.drafts import Saved
from bot.referee.wording import sitter
from rules.campaign.display.preview import preview
from rules.campaign.orders import political_orders
from rules.campaign.view import View
from rules.words import plural


def joint_drafts(saved: Saved) -> tuple[str, list[str]]:
    """The team's drafts in the order that they will be read, and a note on each team-mate's."""
    drafts = sorted([*saved.team_drafts, (saved.seat, saved.draft)], key=lambda d: d[0].number)
    notes = [f"With the draft of {sitter(s)}:\n{block(d.text)}" for s, d in saved.team_drafts]
    return "\n".join(draft.text for _, draft in drafts if draft.text), notes


def previewed(
    reader: SeenCampaign, text: str, notes: list[str], stamp: Stamp, page: str, draw: bool
) -> Post:
    told = preview(reader.view, text)
    lines = [f"- {reader.words(line)}" for line in told.lines]
    lines += [f"⚠️ {reader.words(warning)}" for warning in told.warnings]
    rows = menus.rows(reader.view, stamp, page, political_orders.read(reader.view, text)[0])
    if rows and not text:
        lines.append("-# Pick orders from the menus, or type them with **Edit orders**.")
    moment = f"Orders for season {reader.view.ordering_for}"
    files = (reader.chart(told.view, moment),) if draw else ()
    return Post("\n".join(lines + notes), files, rows=rows)


def examples(view: View) -> list[tuple[str, str]]:
    book, side = view.book, view.side or "A"
    home, far = book.homes[side], book.theatre.distances(book.homes[side])
    near, second, *_ = sorted(book.contested, key=far.__getitem__)
    design = min(book.navies[side], key=lambda name: book.designs[name].price)
    one, two = f"{side}1", f"{side}2"
    other = next(each for each in book.homes if each != side)
    politics = [
        (f"offer truce to {other}", "or `alliance`. It is made once both have offered it"),
        (f"give 10 gold to {other}", "or `cede` a port"),
        (
            f"break with {other}",
            f"a season's notice. Add `now` to pay {book.figures.betrayal} laurels",
        ),
    ]
    return [
        (
            f"{one} sail {near}",
            f"{book.figures.speed} lanes a season. Stop at a free port to take it",
        ),
        (f"{one} split {book.needs(second)} to {second}", "makes a new squadron"),
        (f"{home} build {design}", "launched as the season closes"),
        (f"{one} blockade {second}", "shuts an enemy's port, which falls in the second season"),
        (f"{two} merge {one}", "sails to join it, if they are apart"),
        (f"{one} repair", "a season in a port of your own"),
        (f"{one} avoid", "tries to slip past enemies, until told to fight"),
        (f"{one} rename Home Fleet", "or rename a ship"),
        *(politics if book.figures.betrayal is not None else ()),
    ]


def prices(view: View, side: str) -> str:
    book = view.book
    each = [f"{plural(name)} {book.designs[name].price}" for name in book.navies[side]]
    return f"Prices in gold: {escape(', '.join(each))}."


def guide(reader: SeenCampaign) -> list[str]:
    view = reader.view
    return [
        "1. Press **My chart** under the season's post to see your squadrons and nearby enemies.",
        "2. Press **Order by touch** and pick from the menus, or type with `/campaign orders`. "
        "Check the preview, and **Post orders**.",
        "3. Fleets that meet fight in a thread. `/campaign auto` lets the computer fight for you, "
        "and `/campaign table` moves the battle to a real table.",
        "To win a port, bring one ship more than it has pips. "
        "Each pip on a port that you hold gives gold and a laurel every season, and a battle won "
        f"gives {view.book.figures.victory.battle} laurels. The most laurels after season "
        f"{view.book.seasons} win. Damage and experience carry over, and a beaten ship that has "
        "not withdrawn may be run down.",
        "**Orders**, one to a line or split by `;`",
        *(f"- {code(order)}: {meaning}" for order, meaning in examples(view)),
        prices(view, view.side or "A"),
        "`/campaign replay`, `standings` and `history` look back. `/rules campaign` has the rules.",
    ]

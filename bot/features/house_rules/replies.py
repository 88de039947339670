"""What `/house` answers."""

from collections.abc import Sequence

from bot.features.house_rules.saving import mark_of
from bot.posts.markup import bold, escape
from bot.posts.post import Button, File, Post
from bot.store.tables.house_rules import House
from rules.catalogue import rulesets
from rules.edition import Edition, borrows_criticals
from rules.errors import Refusal
from rules.house.checking import MOST_FAULTS, Checked, changes
from rules.house.races import race_file
from rules.house.standard import games
from rules.house.writing import template
from rules.words import counted, key, listed

# Characters of a list that are shown. The whole of a longer one is attached.
_ROOM = 1300


def _file(game: str, text: str, suffix: str = "") -> File:
    return File(f"{game}-house-rules{suffix}.toml", text.encode())


def bulleted(lines: Sequence[str], name: str) -> tuple[str, tuple[File, ...]]:
    shown: list[str] = []
    for line in (f"• {escape(each)}" for each in lines):
        if sum(map(len, shown)) + len(line) + len(shown) > _ROOM:
            shown.append(f"…and {len(lines) - len(shown)} more, in the attached list.")
            return "\n".join(shown), (File(name, "\n".join(lines).encode()),)
        shown.append(line)
    return "\n".join(shown), ()


def faulty(faults: Sequence[str], buttons: tuple[Button, ...]) -> Post:
    text, files = bulleted(faults, "problems.txt")
    heading = f"**Nothing was changed.** {counted(len(faults), 'thing')} to mend:"
    return Post(f"{heading}\n{text}", files, buttons)


def download(game: str, house: House | None, standard: bool) -> Post:
    how = "Change it in any text editor. A manager sends it back with `/house upload`."
    if house and not standard:
        more = "`standard: True` gives the unchanged game."
        return Post(
            f"This server's house rules for **{game}**. {how} {more}", (_file(game, house.text),)
        )
    return Post(f"The standard figures for **{game}**. {how}", (_file(game, template(game)),))


def race(edition: Edition, typed: str) -> Post:
    name, text = race_file(edition, typed)
    how = "A manager of another server sends this with `/house add`, which keeps what is there."
    return Post(f"{bold(name)} ships. {how}", (File(f"{key(name)}-ships.toml", text.encode()),))


def uploaded(checked: Checked, replaced: House | None) -> Post:
    if checked.faults:
        count = len(checked.faults)
        text, files = bulleted(checked.faults, "problems.txt")
        found = f"{counted(count, 'thing')} to mend:"
        if count == MOST_FAULTS:
            found = f"At least {found}"
        return Post(f"**Nothing was changed.** {found}\n{text}", files)
    text, files = bulleted(checked.changes, "changes.txt")
    lines = [f"**House rules for {checked.game} are in force.**", text, serves(checked.game)]
    if not checked.changes:
        lines = [
            f"That file changes nothing, so this server plays the standard **{checked.game}**."
        ]
    if replaced:
        lines.append("-# The file that it replaces is attached.")
        files += (_file(replaced.game, replaced.text, "-old"),)
    return Post("\n".join(lines), files)


def serves(game: str) -> str:
    what = "battles, fleets, sheets and look-ups" if game in rulesets() else "sheets and rolls"
    also = [each for each in rulesets() if game not in rulesets() and borrows_criticals(each)]
    battles = "".join(f", and new {each} battles" for each in also)
    return f"They serve this server's new {what}{battles}. Those under way keep their own figures."


def shown(game: str, house: House | None) -> Post:
    if house is None:
        return Post(
            f"This server plays the standard **{game}**. `/house download` gives its figures."
        )
    text, files = bulleted(changes(Edition(game, house.text)), "changes.txt")
    since = f"<t:{int(house.uploaded_at)}:D>"
    return Post(f"**House rules for {game}**, since {since}\n{text or 'No changes.'}", files)


def overview(houses: Sequence[House], charts: Sequence[str]) -> Post:
    told = dict.fromkeys(games(), "standard")
    for house in houses:
        try:
            told[house.game] = counted(len(changes(Edition(house.game, house.text))), "change")
        except Refusal as refusal:
            told[house.game] = escape(str(refusal))
    lines = [f"• **{game}**: {what}" for game, what in told.items()]
    if charts:
        lines.append(f"• **campaign charts**: {escape(listed(charts))}. See `/house charts`.")
    more = "`/house show ruleset:` lists the changes, and `/house download` gives a file to edit."
    return Post("\n".join(["**This server's house rules**", *lines, more]))


def offer_reset(house: House) -> Post:
    key = Button("Remove the house rules", f"house-reset:{house.game}:{mark_of(house)}", "danger")
    text = (
        f"Go back to the standard **{house.game}**? Battles under way are not affected. Fleets "
        "with classes that you added cannot fight here until they are changed."
    )
    return Post(text, rows=((key,),))


def was_reset(house: House) -> Post:
    text = f"This server plays the standard **{house.game}** again. The old file is attached."
    return Post(text, (_file(house.game, house.text, "-old"),))

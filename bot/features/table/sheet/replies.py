"""A damage sheet as messages: a page of it, one ship of it, and what a change did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.posts.markup import bold, code, escape, length, mention
from bot.posts.post import MOST_IN_ROW, Button, File, Menu, Pick, Post, Row
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.sheets import Entry, SheetRow
from render.cards.damage_sheet import draw_sheet
from render.cards.ship_card import draw_card
from rules.sheets import chores, reading
from rules.sheets.reading import Column, RecordLine
from rules.sheets.sheet import Sheet
from rules.sheets.sheet_rules import Chore
from rules.words import clipped, listed

# A page is what one menu can list and a message can hold under its heading.
_MOST_LINES = 25
_ROOM = 1450


@dataclass(frozen=True)
class SheetPost(Post):
    """A whole sheet, as it stood after so many changes."""

    sheet_id: int = 0
    changes: int = 0


@dataclass
class _Page:
    label: str
    text: list[str] = field(default_factory=list)
    lines: list[RecordLine] = field(default_factory=list)

    def fits(self, text: Sequence[str], lines: Sequence[RecordLine]) -> bool:
        few = len(self.lines) + len(lines) <= _MOST_LINES
        return few and length("\n".join([*self.text, *text])) <= _ROOM


def _line(line: RecordLine) -> str:
    if line.lost:
        return f"-# {line.code} {escape(line.name)}: {escape(line.condition)}"
    name = bold(f"{line.code} {line.name}")
    if line.burning:
        name += " 🔥"
    return f"{name} {escape(line.condition)}"


def _heading(column: Column) -> str:
    standing = f"\n-# It {escape(column.standing)}." if column.standing else ""
    return f"### {escape(column.name)}{standing}"


def _pages(columns: Sequence[Column]) -> list[_Page]:
    whole = [text for each in columns for text in (_heading(each), *map(_line, each.lines))]
    lines = [line for column in columns for line in column.lines]
    if _Page("").fits(whole, lines):
        return [_Page("", whole, lines)]
    return [page for column in columns for page in _pages_of(column)]


def _pages_of(column: Column) -> Iterator[_Page]:
    pages = [_Page(column.side, [_heading(column)])]
    for line in column.lines:
        if pages[-1].lines and not pages[-1].fits([_line(line)], [line]):
            pages.append(_Page(column.side, [_heading(column)]))
        pages[-1].text.append(_line(line))
        pages[-1].lines.append(line)
    for number, page in enumerate(pages, 1):
        page.label = f"Side {column.side}"
        if len(pages) > 1:
            page.label += f", {number} of {len(pages)}"
        yield page


def overview(row: SheetRow, page: int = 0, notes: Sequence[str] = ()) -> Post:
    """`notes` are markdown, and stand above the sheet until it is drawn again."""
    summary, sheet_rules = reading.summary(row.sheet), row.sheet.sheet_rules
    pages = _pages([column for column in summary.columns if column.lines])
    page = min(page, len(pages) - 1)
    shown = pages[page]
    closed = "" if row.live else " · closed"
    text = [*notes, f"📋 {bold(row.title)} · turn {summary.turn}{closed}", *shown.text]
    if empty := [column.side for column in summary.columns if not column.lines and row.live]:
        example = code(f"/sheet add side: {empty[0]} ships: {sheet_rules.example}")
        text.append(f"Side {empty[0]} has nothing yet. Try {example}")
    if summary.footnote:
        text.append(escape(summary.footnote))
    players = f"-# Kept by {listed([mention(each) for each in row.players]) or 'nobody'}."
    text.append(f"{players} Press Attack to roll and mark it." if row.live else players)
    rows: list[Row] = []
    if shown.lines:
        picks = tuple(Pick(f"{s.code} {s.name}", s.code, s.condition) for s in shown.lines)
        rows.append(Menu(f"See or correct one {sheet_rules.noun}", f"sheet-one:{row.id}", picks))
    paging = f"sheet-page:{row.id}"
    rows += _turning(paging, pages, page)
    rows.append(_chores(row, summary.chores))
    rows.append(_buttons(row, summary.turn, Button("Refresh", f"{paging}:{page}")))
    alt = f"Both sides in turn {summary.turn}, with bars for what each has left, as in the text."
    files = (File("sheet.png", draw_sheet(summary), alt),) if shown.lines else ()
    return SheetPost(
        "\n".join(text),
        files,
        rows=tuple(rows),
        overflow="sheet.txt",
        sheet_id=row.id,
        changes=row.changes,
    )


def _turning(paging: str, pages: Sequence[_Page], page: int) -> list[Row]:
    if len(pages) > 2:
        numbered = list(enumerate(pages))[:_MOST_LINES]
        picks = tuple(Pick(each.label, str(n), chosen=n == page) for n, each in numbered)
        return [Menu("Page", paging, picks)]
    others = ((n, each) for n, each in enumerate(pages) if n != page)
    return [(Button(each.label, f"{paging}:{n}"),) for n, each in others]


def _buttons(row: SheetRow, turn: int, refresh: Button) -> tuple[Button, ...]:
    if not row.live:
        return (_reopen(row),)
    buttons = (
        _attack(row),
        Button(f"End turn {turn}", f"sheet-end:{row.id}:{turn}"),
        _undo(row),
        refresh,
    )
    return (*buttons, Button("Join", f"sheet-join:{row.id}", "go")) if row.free_seat else buttons


def _attack(row: SheetRow) -> Button:
    return Button("Attack", f"attack:{row.id}:open", "main", disabled=not row.live)


def _reopen(row: SheetRow) -> Button:
    return Button("Reopen", f"sheet-reopen:{row.id}")


def _undo(row: SheetRow) -> Button:
    return Button("Undo", f"sheet-undo:{row.id}:{row.latest}", disabled=not row.latest)


def buttons_after(row: SheetRow) -> tuple[Button, ...]:
    """For under a message that tells of a change."""
    return _attack(row), Button("Sheet", f"sheet-show:{row.id}"), _undo(row)


def _chores(row: SheetRow, due: Sequence[Chore]) -> Row:
    """A route says whether its chore asks first, since a question is private and a mark is not."""
    route = f"sheet-chore:{row.id}"
    picks = [
        Pick(each.label, f"{'ask' if each.question else 'do'}:{each.kind}:{each.ship}")
        for each in (due[:_MOST_LINES] if row.live else ())
    ]
    if len(picks) > MOST_IN_ROW:
        return Menu("Still to do", route, tuple(picks))
    return tuple(Button(each.label, f"{route}:{each.value}", "go") for each in picks)


def arising(row: SheetRow, after: Sheet) -> Row:
    """For under a message that tells of a change: the chores that it has brought about."""
    return _chores(row, chores.arising(row.sheet, after))


def asking(row: SheetRow, kind: str, code: str) -> Post:
    chore = chores.find(row.sheet, kind, code)
    route = f"sheet-chore:{row.id}:do:{kind}:{code}"
    picks = [Pick(label, value) for value, label in chore.answers.items()]
    if len(picks) <= 2 * MOST_IN_ROW:
        buttons = tuple(Button(each.label, f"{route}:{each.value}", "main") for each in picks)
        return Post(escape(chore.question), buttons=buttons)
    runs = [picks[first:][:_MOST_LINES] for first in range(0, len(picks), _MOST_LINES)]
    # No two controls of a message may have one route.
    menus = (Menu(f"From {e[0].label}", f"{route}:{n}", tuple(e)) for n, e in enumerate(runs))
    return Post(escape(chore.question), rows=tuple(menus)[:MOST_IN_ROW])


def news(row: SheetRow, lines: Sequence[str], arisen: Row = ()) -> Post:
    """What a change did. It stays in the channel, while the sheet itself is drawn again."""
    buttons = buttons_after(row) if row.live else (_reopen(row),)
    return Post("\n".join(lines), rows=(arisen, buttons), overflow="sheet.txt")


def told(by: int, title: str, lines: Sequence[str]) -> list[str]:
    return [f"{bold(title)} · {mention(by)}", *(f"- {escape(line)}" for line in lines)]


def closeup(row: SheetRow, typed: str) -> Post:
    line, side, details, card, due = reading.closeup(row.sheet, typed)
    name = f"{line.code} {line.name}"
    text = [f"{bold(name)} of {escape(side)}: {escape(line.condition)}.", *map(escape, details)]
    alt = clipped(f"The sheet of {name}: {line.condition}.", 1000)
    files = (File(f"sheet-{line.code}.png", draw_card(card), alt),) if card else ()
    correct = Button("Correct", f"sheet-form:{row.id}:{line.code}", "main", disabled=not row.live)
    buttons = (correct, Button("Sheet", f"sheet-show:{row.id}"))
    return Post("\n".join(text), files, rows=(_chores(row, due), buttons), overflow="sheet.txt")


def history(row: SheetRow, entries: Sequence[Entry]) -> Post:
    lines = [f"- {escape(each.title)}" for each in entries] or ["Nothing is marked yet."]
    text = "\n".join([f"📋 {bold(row.title)} · the latest change first", *lines])
    return Post(text, rows=(buttons_after(row),), overflow="history.txt")


async def drawn(
    referee: Referee,
    row: SheetRow,
    ship: str | None = None,
    page: int = 0,
    notes: Sequence[str] = (),
) -> Post:
    job = partial(closeup, row, ship) if ship else partial(overview, row, page, notes)
    return await referee.workers.run(job, urgent=True)


async def roster(referee: Referee, asker: Asker, ship: str | None = None) -> Post | None:
    async with referee.store.read() as transaction:
        row = await transaction.sheets.in_channel(asker.channel_id)
    return await drawn(referee, row, ship) if row else None

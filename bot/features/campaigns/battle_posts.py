"""Posts about one battle: the call that its thread starts from, and those of a real table."""

from bot.features.campaigns.war import table_results
from bot.features.campaigns.war.finding import commanders, table_side
from bot.posts.markup import bold, code, escape, mention
from bot.posts.post import Button, Key, Post
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.store.campaigns import Fixture
from bot.store.outbox import Letter
from bot.store.records import Snapshot
from rules.campaign.battles import Fortune, Report
from rules.words import listed


async def call(referee: Referee, war: Snapshot, letter: Letter) -> Post | None:
    async with referee.store.read() as transaction:
        fixture = await transaction.campaigns.fixture(int(letter.text))
    if fixture is None or fixture.applied:
        return None
    names, players = war.game.billing.sides, [commanders(war, fixture, f) for f in fixture.factions]
    fleets = (
        f"{bold(names[faction])} ({listed([mention(user) for user in users]) or 'the computer'})"
        for faction, users in zip(fixture.factions, players, strict=True)
    )
    keys = [Key("Let the computer fight", f"war-auto:{fixture.id}")]
    keys += [Key("Fight on a table", f"war-table:{fixture.id}:yes")] * all(players)
    return Post(
        f"⚔️ {bold(fixture.title)}: {' against '.join(fleets)}. It is fought in this post's thread.",
        buttons=(Button("Status", "status", Stamp.of(war.game)),),
        pings=tuple(user for users in players for user in users),
        rows=(tuple(keys),),
        thread=fixture.title,
    )


async def table(referee: Referee, battle: Snapshot, letter: Letter) -> Post | None:
    async with referee.store.read() as transaction:
        fixture = await transaction.campaigns.fought_as(battle.game.id)
        if fixture is None or fixture.applied or not fixture.table_asked:
            return None
        ends = table_results.due(await transaction.campaigns.terms(fixture.campaign_id), fixture)
    called, names = listed([mention(user) for user in letter.pings]), battle.game.billing.sides
    keys: tuple[Key, ...]
    if letter.text == "asked":
        text = f"{called}: {bold(names[fixture.table_asked])} asks to fight this on a real table."
        route = f"war-table:{fixture.id}"
        keys = Key("Agree", f"{route}:yes", "go"), Key("Play by post", f"{route}:no")
    elif letter.text == "agreed":
        text = (
            f"📋 {called}: this battle is now on your table, and its turns here have stopped. "
            "The sheet holds both fleets as they stand. Mark it with `/resolve` and "
            f"`/sheet correct`, such as {code('fate=sunk')}, `fate=taken` or `fate=withdrawn`. "
            "At the end, one side gives `/campaign result` and the other confirms it. "
            f"If nobody has, the sheet is put forward as it is marked {ends}."
        )
        off = Key("Play by post", f"war-table:{fixture.id}:no")
        keys = Key("Sheet", f"sheet-show:{fixture.sheet_id}:0", "main"), off
    elif letter.text == "off" and fixture.off_asked:
        text = (
            f"{called}: {bold(names[fixture.off_asked])} asks to give up the marked sheet, and "
            "play on by post from where that stood. Unless you agree, the sheet counts."
        )
        keys = (Key("Give up the sheet", f"war-table:{fixture.id}:no", "danger"),)
    elif letter.text == str(fixture.claims) and fixture.claim:
        route = f"war-result:{fixture.id}:{fixture.claims}"
        keys = (Key("Reject", f"{route}:no", "danger"),)
        what = "the season's time is up, and this is what the sheet shows."
        if fixture.claimant:
            keys = Key("Confirm", f"{route}:yes", "go"), *keys
            what = f"{bold(names[fixture.claimant])} submits this result."
        text = (
            f"{called or 'To the other side'}: {what}\n{_claim(fixture, battle)}\n"
            f"**It stands {ends}, unless it is rejected.**"
        )
    else:
        return None
    status = Button("Status", "status", Stamp.of(battle.game))
    return Post(text, buttons=(status,), pings=letter.pings, rows=(keys,))


def verdict(fixture: Fixture, battle: Snapshot) -> str:
    if winner := Report.model_validate_json(fixture.claim).winner:
        return f"{bold(battle.game.billing.sides[table_side(fixture, winner)])} wins."
    return "It is a draw."


def _claim(fixture: Fixture, battle: Snapshot) -> str:
    report = Report.model_validate_json(fixture.claim)
    marked = [
        f"- {escape(name)}: {told}" for name, ship in report.ships.items() if (told := _fate(ship))
    ]
    rest = "Every other ship is" if marked else "Every ship is"
    return "\n".join([verdict(fixture, battle), *marked, f"{rest} whole, and still on the table."])


def _fate(ship: Fortune) -> str:
    damage = f"{ship.wear.percent}% damaged" if ship.wear.percent and ship.fate != "sunk" else None
    return ", ".join(filter(None, (ship.fate, damage)))

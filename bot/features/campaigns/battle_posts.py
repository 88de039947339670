"""Posts about one battle: the call that its thread starts from, and those of a real table."""

from bot.features.campaigns.war import table_results
from bot.features.campaigns.war.finding import commanders, table_side
from bot.posts.markup import bold, code, escape, mention
from bot.posts.post import Button, Post
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from bot.store.campaigns import CampaignBattle
from bot.store.outbox import OutboxEntry
from bot.store.records import Snapshot
from rules.campaign.battles import Fortune, Report
from rules.words import listed


async def call(referee: Referee, war: Snapshot, entry: OutboxEntry) -> Post | None:
    async with referee.store.read() as transaction:
        campaign_battle = await transaction.campaigns.campaign_battle(int(entry.text))
    if campaign_battle is None or campaign_battle.applied:
        return None
    names, players = (
        war.game.summary.sides,
        [commanders(war, campaign_battle, f) for f in campaign_battle.factions],
    )
    fleets = (
        f"{bold(names[faction])} ({listed([mention(user) for user in users]) or 'the computer'})"
        for faction, users in zip(campaign_battle.factions, players, strict=True)
    )
    buttons = [Button("Let the computer fight", f"war-auto:{campaign_battle.id}")]
    if all(players):
        buttons.append(Button("Fight on a table", f"war-table:{campaign_battle.id}:yes"))
    return Post(
        f"⚔️ {bold(campaign_battle.title)}: {' against '.join(fleets)}. "
        "It is fought in this post's thread.",
        buttons=(Button("Status", "status", stamp=Stamp.of(war.game)),),
        pings=tuple(user for users in players for user in users),
        rows=(tuple(buttons),),
        thread=campaign_battle.title,
    )


async def table(referee: Referee, battle: Snapshot, entry: OutboxEntry) -> Post | None:
    async with referee.store.read() as transaction:
        campaign_battle = await transaction.campaigns.fought_as(battle.game.id)
        if campaign_battle is None or campaign_battle.applied or not campaign_battle.table_asked:
            return None
        ends = table_results.due(
            await transaction.campaigns.terms(campaign_battle.campaign_id), campaign_battle
        )
    called, names = listed([mention(user) for user in entry.pings]), battle.game.summary.sides
    buttons: tuple[Button, ...]
    if entry.text == "asked":
        asking = bold(names[campaign_battle.table_asked])
        text = f"{called}: {asking} asks to fight this on a real table."
        route = f"war-table:{campaign_battle.id}"
        buttons = Button("Agree", f"{route}:yes", "go"), Button("Play by post", f"{route}:no")
    elif entry.text == "agreed":
        text = (
            f"📋 {called}: this battle is now on your table, and its turns here have stopped. "
            "The sheet holds both fleets as they stand. Mark it with `/resolve` and "
            f"`/sheet correct`, such as {code('fate=sunk')}, `fate=taken` or `fate=withdrawn`. "
            "At the end, one side gives `/campaign result` and the other confirms it. "
            f"If nobody has, the sheet is put forward as it is marked {ends}."
        )
        off = Button("Play by post", f"war-table:{campaign_battle.id}:no")
        buttons = Button("Sheet", f"sheet-show:{campaign_battle.sheet_id}:0", "main"), off
    elif entry.text == "off" and campaign_battle.off_asked:
        text = (
            f"{called}: {bold(names[campaign_battle.off_asked])} asks to give up "
            "the marked sheet, and "
            "play on by post from where that stood. Unless you agree, the sheet counts."
        )
        buttons = (Button("Give up the sheet", f"war-table:{campaign_battle.id}:no", "danger"),)
    elif entry.text == str(campaign_battle.claims) and campaign_battle.claim:
        route = f"war-result:{campaign_battle.id}:{campaign_battle.claims}"
        buttons = (Button("Reject", f"{route}:no", "danger"),)
        what = "the season's time is up, and this is what the sheet shows."
        if campaign_battle.claimant:
            buttons = Button("Confirm", f"{route}:yes", "go"), *buttons
            what = f"{bold(names[campaign_battle.claimant])} submits this result."
        text = (
            f"{called or 'To the other side'}: {what}\n{_claim(campaign_battle, battle)}\n"
            f"**It stands {ends}, unless it is rejected.**"
        )
    else:
        return None
    status = Button("Status", "status", stamp=Stamp.of(battle.game))
    return Post(text, buttons=(status,), pings=entry.pings, rows=(buttons,))


def verdict(campaign_battle: CampaignBattle, battle: Snapshot) -> str:
    if winner := Report.model_validate_json(campaign_battle.claim).winner:
        return f"{bold(battle.game.summary.sides[table_side(campaign_battle, winner)])} wins."
    return "It is a draw."


def _claim(campaign_battle: CampaignBattle, battle: Snapshot) -> str:
    report = Report.model_validate_json(campaign_battle.claim)
    marked = [
        f"- {escape(name)}: {told}" for name, ship in report.ships.items() if (told := _fate(ship))
    ]
    rest = "Every other ship is" if marked else "Every ship is"
    return "\n".join(
        [verdict(campaign_battle, battle), *marked, f"{rest} whole, and still on the table."]
    )


def _fate(ship: Fortune) -> str:
    damage = f"{ship.wear.percent}% damaged" if ship.wear.percent and ship.fate != "sunk" else None
    return ", ".join(filter(None, (ship.fate, damage)))

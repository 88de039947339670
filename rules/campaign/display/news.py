"""A season as news: what happened where, the worst first, and why the laurels changed.

It reads only public boards, events and battle reports, so seasons of any age can be told.
{A} stands for a faction.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.campaign.battles import Report
from rules.campaign.book import Book
from rules.campaign.play.season import all_named, named
from rules.campaign.state import Battle, Board
from rules.events import Event, Weight
from rules.game import Side
from rules.words import counted, listed

_MOST_NAMED = 3
# Those that a battle's own story tells.
_OF_A_BATTLE = ("battle", "result", "losses", "prize", "give way", "stake")
_OF_A_PORT = ("port", "blockade", "relief")
# Pacts are made and broken before any fleet sails, so they come before the battles that they cause.
_POLITICS = {"betrayal": ("🗡️", 1002), "pact": ("🤝", 1001), "notice": ("📜", 1000)}


@dataclass(frozen=True)
class Chapter:
    """One step of a war, as the public saw it."""

    board: Board
    events: Sequence[Event]
    # Of the battle that it ended.
    report: Report | None = None


@dataclass
class Story:
    mark: str
    headline: str
    # The sentences under it, from cause to effect.
    body: list[str] = field(default_factory=list)
    # Roughly the ships that it cost, or a port's like in ships.
    gravity: float = 0


def stories(book: Book, chapters: Sequence[Chapter]) -> list[Story]:
    """The news of every chapter but the first, which is how things stood before."""
    fights: dict[int, Story] = {}
    others: list[Story] = []
    landings: dict[Side, list[str]] = {}
    noticed = any(event.kind == "notice" for each in chapters[1:] for event in each.events)
    for before, chapter in pairwise(chapters):
        board = chapter.board
        for battle in board.battles[len(before.board.battles) :]:
            fights[battle.number] = _meeting(book, before.board, battle)
        if chapter.report:
            fights[chapter.report.battle] = _battle(book, before.board, chapter, chapter.report)
        for event in chapter.events:
            if event.kind in _OF_A_BATTLE or not Weight.DETAIL < event.weight < Weight.HEADLINE:
                continue
            if event.kind not in _OF_A_PORT:
                mark, gravity = _POLITICS.get(event.kind, ("📜", event.weight))
                if not (noticed and event.kind == "pact ends"):
                    others.append(Story(mark, event.text, gravity=gravity))
                continue
            port, actor = _subject(book, before.board, event)
            story = _port(book, before.board, event, port)
            fought = (b for b in board.battles if b.season == before.board.season)
            ceded = event.outcome.get("cause") == "ceded"
            caused = (b for b in fought if b.site == [port] and actor in b.places and not ceded)
            there = next(caused, None)
            if there and (fight := fights.get(there.number)):
                fight.body += [f"Then {re.sub('^The', 'the', story.headline)}.", *story.body[-1:]]
                fight.gravity += story.gravity
            elif event.kind == "port" and not (port in before.board.owners or there or ceded):
                landings.setdefault(actor, []).append(port)
            else:
                story.headline += ", after the battle there" if there else ""
                others.append(story)
    for side, ports in landings.items():
        worth = sum(book.theatre.places[port].worth for port in ports)
        headline = f"{named(side)} takes {listed(ports)} unopposed: {_a_season(worth)}"
        others.append(Story("⚓", headline, gravity=worth / 10))
    return sorted([*fights.values(), *others], key=lambda story: -story.gravity)


def verdict(battle: Battle) -> str:
    """Such as "{A} beats {B} at Delos"."""
    if won := battle.victors:
        beaten = all_named(battle.enemies(won[0]))
        return f"{all_named(won)} {'beat' if won[1:] else 'beats'} {beaten} {battle.where}"
    one, other = sorted(battle.teams.values(), key=len, reverse=True)
    if battle.allies:
        how = "draw with" if battle.result else "meet"
        return f"{all_named(one)} {how} {all_named(other)} {battle.where}"
    return f"{all_named(one + other)} {'draw' if battle.result else 'meet'} {battle.where}"


def lost_in(chapter: Chapter, report: Report, side: Side) -> dict[str, list[str]]:
    """A faction's ships that the battle cost it, by how they went."""
    battle = chapter.board.battles[report.battle - 1]
    fates = {name: report.ships[name].fate for name in battle.ships[side] if name in report.ships}
    pursuit = " ".join(event.text for event in chapter.events if event.kind == "prize")
    beaten = side not in battle.victors
    lost = {
        "sunk": [name for name in fates if fates[name] == "sunk"],
        "taken": [name for name in fates if fates[name] == "taken" and beaten],
        "run down in flight": [n for n in battle.ships[side] if f"down {n}, " in pursuit],
    }
    return {how: names for how, names in lost.items() if names}


def _subject(book: Book, before: Board, event: Event) -> tuple[str, Side]:
    """A port's event is of which port, and whose doing. An old one has that only in its text."""
    named_ports = (name for name in book.theatre.ports if name in event.text)
    port = str(event.outcome.get("port") or max(named_ports, key=len))
    return port, before.blockades[port].side if event.kind == "relief" else event.text[1]


def _a_season(worth: int) -> str:
    return f"{counted(worth, 'laurel')} a season"


def _meeting(book: Book, before: Board, battle: Battle) -> Story:
    """What they fight over, as far as the public can tell."""
    place = battle.site[0]
    owner, blockade = before.owners.get(place), before.blockades.get(place)
    ours, theirs = sorted(battle.teams.values(), key=lambda team: team != battle.victors)
    if battle.site[1:]:
        why = "Their courses cross"
    elif not book.theatre.places[place].port:
        why = "Their fleets close in open water"
    elif owner is None:
        why = "They come for the free port"
    elif (holder := blockade.side if blockade else owner) in battle.places:
        ours, theirs = battle.enemies(holder), battle.team(holder)
        aim = "to break the blockade" if blockade else "against the port"
        why = f"{all_named(ours)} {'come' if ours[1:] else 'comes'} {aim}"
    else:
        why = f"They clash off a port of {named(owner)}"
    one, other = (sum(len(battle.ships[side]) for side in team) for team in (ours, theirs))
    body = [f"{why}, {counted(one, 'ship')} against {other}."]
    if battle.leader and not battle.result:
        stake = counted(battle.stake, "laurel")
        body.append(f"As leader, {named(battle.leader)} has {stake} at stake.")
    return Story("⚔️", verdict(battle), body, 1)


def _battle(book: Book, before: Board, chapter: Chapter, report: Report) -> Story:
    battle = chapter.board.battles[report.battle - 1]
    story = _meeting(book, before, battle)
    if report.how != "by post":
        how = "settled" if report.how == "by agreement" else "fought"
        story.body.append(f"It is {how} {report.how}.")
    for side in sorted(battle.ships, key=lambda side: side in battle.victors):
        lost = lost_in(chapter, report, side)
        count = sum(map(len, lost.values()))
        if count > _MOST_NAMED:
            many = "every ship" if count == len(battle.ships[side]) else f"{count} ships"
            parts = [f"{len(names)} {how}" for how, names in lost.items()]
            story.body.append(f"{named(side)} loses {many}: {listed(parts)}.")
        elif count:
            parts = [f"{listed(names)} ({how})" for how, names in lost.items()]
            story.body.append(f"{named(side)} loses {', '.join(parts)}.")
        story.gravity += count
    if story.gravity == 1:
        story.body.append("No ship is lost.")
    story.body += [event.text for event in chapter.events if event.kind in ("give way", "stake")]
    return story


def _port(book: Book, before: Board, event: Event, port: str) -> Story:
    """The last sentence of its body is what the change is worth."""
    owner, worth = before.owners.get(port), book.contested.get(port, 0)
    story = Story("⚓", event.text.rstrip("."), gravity=worth / 2)
    pay = _a_season(worth) if worth else f"{book.pay(port)} gold a season"
    if event.kind == "port":
        if (held := before.blockades.get(port)) and event.outcome.get("cause") != "ceded":
            story.body = [f"It has been blockaded since season {before.season - held.seasons}."]
        story.body.append(f"The port is worth {pay}.")
        story.gravity = 2 * worth if owner else worth / 2
    elif event.kind == "relief":
        story.headline = f"The blockade of {port} by {named(before.blockades[port].side)} is lifted"
        story.body = [f"{named(owner)} has its {pay} again."] if owner else []
    elif owner:
        falls = ", and the port next season unless it is relieved" if worth else ""
        story.body = [f"That costs {named(owner)} {pay}{falls}."]
    return story


def ranked(board: Board) -> list[Side]:
    """Those at war, from the winner or the leader down."""
    winner = board.result.winner if board.result else None
    return sorted(board.at_war, key=lambda side: (side != winner, -board.laurels[side]))


def laurels(book: Book, chapters: Sequence[Chapter]) -> Iterator[str]:
    """For a season that has closed, from the chapter before its first: a line for each faction."""
    before, after = chapters[0].board, chapters[-1].board
    for side in ranked(after):
        won = sum(b.season == before.season and side in b.victors for b in after.battles)
        gains = {
            "ports": after.held(side, book),
            "victories" if won > 1 else "victory": won * book.figures.victory.battle,
            "handicap": book.handicap(side),
        }
        breaches = (e.outcome for c in chapters[1:] for e in c.events if e.kind == "betrayal")
        gains["betrayal"] = -sum(int(str(e["laurels"])) for e in breaches if e["by"] == side)
        gains["leader's stake"] = sum(_staked(e, side) for c in chapters[1:] for e in c.events)
        change = after.laurels[side] - before.laurels[side]
        gains["correction"] = change - sum(gains.values())
        why = ", ".join(f"{amount:+} {cause}" for cause, amount in gains.items() if amount)
        course = "" if after.result else f" · on course for {after.on_course(side, book)}"
        yield f"{named(side)} {after.laurels[side]} ({why or 'no gain'}){course}"


def _staked(event: Event, side: Side) -> int:
    """The laurels that it gained or paid, if this is a beaten leader's payment."""
    if event.kind != "stake" or not isinstance(victors := event.outcome["to"], list):
        return 0
    paid = int(str(event.outcome["laurels"]))
    return -paid * len(victors) if side == event.outcome["by"] else paid * victors.count(side)


def outlook(book: Book, board: Board) -> str:
    """How near the war is to being won, each way that it can be."""
    nearest = max(board.at_war, key=lambda side: board.held(side, book))
    text = (
        f"The most laurels after season {book.seasons} win, or ports worth {book.mastery} at once"
    )
    held = board.held(nearest, book)
    level = [side for side in board.at_war if board.held(side, book) == held]
    if not held:
        return f"{text}."
    return f"{text}: {all_named(level)} {'each hold' if level[1:] else 'holds'} {held}."


def pacts(board: Board) -> list[str]:
    """Those that stand."""
    return [
        f"{all_named(pact.sides)} {'are allies' if pact.kind == 'alliance' else 'have a truce'}"
        + (" until the season closes" if pact.notice else "")
        for pact in sorted(board.pacts, key=lambda pact: pact.kind)
    ]

"""The private panel on which a battle is set up, and what each choice on it changes."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from bot.features.battles.seen_battle import SeenBattle
from bot.posts.markup import bold, escape, mention
from bot.posts.post import MOST_PICKS, Button, Menu, Pick, Post, Row
from bot.posts.seen_step import pictured
from bot.referee.asker import Asker
from bot.referee.clock.schedule import USUAL, read_schedule
from bot.referee.jobs import Position, SetUp
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.referee.seating.lobby import UMPIRE, Proposal
from bot.referee.seating.seats import read_side
from rules.battle.scenario import Scenario
from rules.catalogue import rulesets
from rules.game import Level, LobbySummary
from rules.sheets.sheet import all_sheet_rules
from rules.words import counted, key, listed, number

ROUTE = "new"
_LEVELS: tuple[Level, ...] = get_args(Level)
_PACES = ("1h", "12h", "24h", USUAL, "3 days", "7 days", "none")
_OPPONENTS: dict[str, str] = {
    "anyone": "Against anyone who joins",
    "invite": "Against a player that I choose",
    **{level: f"Against the computer, {level}" for level in _LEVELS},
    UMPIRE: "I umpire two other players",
}


async def scenarios_of(referee: Referee, asker: Asker, game: str) -> Mapping[str, Scenario]:
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, game)
    return await asyncio.to_thread(edition.scenarios)


async def likely_game(referee: Referee, asker: Asker, proposal: Proposal) -> str:
    """That of the fleet or scenario that was typed, or else the one last played here."""
    if proposal.pitch and proposal.pitch.fleet:
        async with referee.store.read() as transaction:
            return (await transaction.fleets.find(asker.user_id, proposal.pitch.fleet)).fleet.game
    last = await referee.game_here(asker)
    games = sorted(rulesets(), key=lambda game: game != last)
    for game in games if proposal.scenario else ():
        for name, each in (await scenarios_of(referee, asker, game)).items():
            if key(proposal.scenario or "") in (key(name), key(each.title)):
                return game
    return games[0]


def changed(proposal: Proposal, what: str, values: Sequence[str]) -> Proposal:
    match what, values:
        case "game", [game]:
            return replace(proposal, kind=game, scenario=None)
        case "scenario", [scenario]:
            return replace(proposal, scenario=scenario)
        case "pace", [pace]:
            return replace(proposal, deadline=pace)
        case "side", [side]:
            return replace(proposal, side=side)
        case "opponent", [opponent]:
            level = next((each for each in _LEVELS if each == opponent), None)
            mine = UMPIRE if opponent == UMPIRE else None if proposal.umpired else proposal.side
            unkept = replace(proposal, side=mine, invite=None, invite_a=None)
            return replace(unkept, computer=bool(level), level=level or "normal")
        case "people", [*first, last]:
            return replace(proposal, invite=int(last), invite_a=int(first[0]) if first else None)
    return proposal


async def panel(
    referee: Referee, asker: Asker, token: str, proposal: Proposal, asks_who: bool, draw: bool
) -> Post:
    set_up, _ = await lobby.prepare(referee, asker, proposal)
    summary, route = set_up.summary, f"{ROUTE}:{token}"
    lines = [f"{bold(proposal.name or summary.title)} · {proposal.kind}", escape(summary.story)]
    if proposal.pitch:
        limit = number(summary.points or 0, 3)
        lines = [f"{bold(proposal.name or 'Own fleets')} · {proposal.kind} · {limit} points"]
    lines += _sides(proposal, summary)
    lines.append(f"-# {_pace(proposal.deadline)}. Nothing is posted until you open it.")
    rows: list[Row] = [_games(route, proposal)]
    if not proposal.pitch:
        rows.append(_scenarios(route, await scenarios_of(referee, asker, proposal.kind), summary))
    rows += [_opponents(route, proposal), _paces(route, proposal)]
    buttons = [Button("Open the battle", f"{route}:open", "go")]
    if not proposal.umpired:
        other = next(side for side in summary.sides if side != _home(proposal, summary))
        buttons.append(Button(f"Play {summary.sides[other]}", f"{route}:side:{other}"))
    if asks_who:
        who = "Who plays A, and who B?" if proposal.umpired else "Who do you play?"
        rows = [Menu(who, f"{route}:people", (), most=1 + proposal.umpired, people=True)]
        buttons = [Button("Leave it open to anyone", f"{route}:back")]
    post = Post("\n".join(filter(None, lines)), rows=(*rows, tuple(buttons)), keeps_files=True)
    # The chart for own fleets is not chosen until the battle is opened.
    return await _pictured(referee, post, proposal, set_up) if draw and not proposal.pitch else post


async def _pictured(referee: Referee, post: Post, proposal: Proposal, set_up: SetUp) -> Post:
    position = Position(referee.games[proposal.kind], set_up.book, set_up.step)
    battle = SeenBattle(set_up.summary.title, None, position)
    return await pictured(referee, replace(post, keeps_files=False), battle.map, 0, set_up.step)


def _home(proposal: Proposal, summary: LobbySummary) -> str:
    return "A" if proposal.umpired else read_side(summary, proposal.side or "A")


def _sides(proposal: Proposal, summary: LobbySummary) -> list[str]:
    lines = []
    for side, name in summary.sides.items():
        home = side == _home(proposal, summary)
        kept = proposal.invite_a if home else proposal.invite
        who = [mention(kept) if kept else "anyone"]
        if home and not proposal.umpired:
            who = ["you"]
        if proposal.computer and not home:
            who = [f"the computer ({proposal.level})"]
        elif proposal.seats > 1:
            who.append(counted(proposal.seats - 1, "more player"))
        lines.append(f"{bold(f'{name} ({side})')}: {listed(who)}")
        if side in summary.forces and side not in summary.stand_ins:
            lines.append(f"-# {escape(summary.forces[side])}")
    return lines


def _games(route: str, proposal: Proposal) -> Menu:
    titles = {name: each.title for name, each in all_sheet_rules().items()}
    picks = (Pick(name, name, titles.get(name, ""), name == proposal.kind) for name in rulesets())
    return Menu("Game", f"{route}:game", tuple(picks))


def _scenarios(route: str, scenarios: Mapping[str, Scenario], summary: LobbySummary) -> Menu:
    shown = next(name for name, each in scenarios.items() if each.title == summary.title)
    names = sorted(scenarios, key=lambda name: scenarios[name].size)[:MOST_PICKS]
    names = names if shown in names else [*names[:-1], shown]
    picks = (
        Pick(f"{each.title}, {counted(each.size, 'ship')}", name, each.story, name == shown)
        for name, each in zip(names, map(scenarios.__getitem__, names), strict=True)
    )
    return Menu("Scenario", f"{route}:scenario", tuple(picks))


def _opponents(route: str, proposal: Proposal) -> Menu:
    chosen = UMPIRE if proposal.umpired else "invite" if proposal.invite else "anyone"
    chosen = proposal.level if proposal.computer else chosen
    # Discord does not send a pick that is already chosen, and these two may be wanted again.
    marked = "" if chosen in ("invite", UMPIRE) else chosen
    picks = (Pick(label, name, chosen=name == marked) for name, label in _OPPONENTS.items())
    return Menu(_OPPONENTS[chosen], f"{route}:opponent", tuple(picks))


def _pace(deadline: str) -> str:
    schedule = read_schedule(deadline)
    return f"Deadline: {schedule.tell()}" if schedule else "No deadline"


def _paces(route: str, proposal: Proposal) -> Menu:
    paces = {_pace(each): each for each in (*_PACES, proposal.deadline)}
    picks = (Pick(told, each, chosen=each == proposal.deadline) for told, each in paces.items())
    return Menu("Pace", f"{route}:pace", tuple(picks))

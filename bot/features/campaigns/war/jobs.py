"""A campaign's calls into the rules, as pure functions of plain data for the workers."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from bot.features.fixtures.battles import play_on
from bot.features.fixtures.series import Call
from bot.referee import jobs
from bot.referee.jobs import Position, SetUp
from rules.campaign import battles, lopsided
from rules.campaign.battles import Fortune, Report
from rules.campaign.game import CAMPAIGN
from rules.campaign.state import Battle, War
from rules.catalogue import rulesets
from rules.game import Side
from rules.sheets.opening import ships_of
from rules.sheets.sheet import Sheet


def calls(war: Position) -> list[Call]:
    state: War = war.state()
    return [Call(b.number, b.title, (*b.places,), _commands(b)) for b in state.board.open_battles]


def _commands(battle: Battle) -> dict[Side, list[str]]:
    whose = battles.commands(battle)
    sides = battle.places if battle.allies else ()
    return {side: [code for code in whose if whose[code] == side] for side in sides}


def lay_table(war: Position, number: int, house_rules: bool) -> tuple[str, SetUp]:
    """The game that a battle is fought in, and its opening."""
    state, book = war.state(), war.book()
    opening = battles.opening(state, book, _battle(state, number))
    summary = opening.summary.model_copy(update={"house_rules": house_rules})
    return book.ruleset, jobs.opened(rulesets()[book.ruleset], replace(opening, summary=summary))


def report_unfought(war: Position, number: int, secret: str) -> str:
    state = war.state()
    return battles.fight_out(state, war.book(), _battle(state, number), secret).model_dump_json()


def report_fought(war: Position, number: int, battle: Position, secret: str, manned: bool) -> str:
    """A battle that was closed without a result is finished by the computer from where it stood."""
    last, state = [battle.step, *play_on(battle, secret)][-1], war.state()
    ships = replace(battle, step=last).state().table.ships.values()
    how: battles.How = "by post" if manned and battle.step.result else "by the computer"
    winner = last.result.winner if last.result else None
    report = battles.report(state, war.book(), _battle(state, number), ships, winner, how)
    return report.model_dump_json()


def report_sheet(war: Position, number: int, sheet: Sheet, winner: Side | None) -> str:
    state, ships = war.state(), ships_of(sheet)
    report = battles.report(state, war.book(), _battle(state, number), ships, winner, "on a table")
    return report.model_dump_json()


def report_marks(war: Position, number: int, sheet: Sheet) -> str:
    """A sheet on which nobody has named the winner."""
    marks = Report.model_validate_json(report_sheet(war, number, sheet, None))
    battle = _battle(war.state(), number)
    sides = {faction: side for side, faction in battle.sides.items()}
    winner = _ahead(battle, marks.ships)
    return report_sheet(war, number, sheet, sides[winner] if winner else None)


def report_disputed(war: Position, number: int, claims: Mapping[Side, str]) -> str:
    """What no version denies: each ship as the kindest of them leaves her."""
    reports = {side: Report.model_validate_json(claim) for side, claim in claims.items()}
    first = next(iter(reports.values()))
    ships = {
        name: min((each.ships.get(name, Fortune()) for each in reports.values()), key=_harm)
        for name in first.ships
    }
    named = [each.winner for side, each in reports.items() if side]
    agreed = len(named) == 2 and named[0] == named[1]
    winner = named[0] if agreed else _ahead(_battle(war.state(), number), ships)
    return first.model_copy(update={"winner": winner, "ships": ships}).model_dump_json()


def _harm(ship: Fortune) -> tuple[bool, bool, int]:
    return ship.fate not in (None, "withdrawn"), ship.fate is not None, ship.wear.percent


def _ahead(battle: Battle, ships: Mapping[str, Fortune]) -> Side | None:
    """The faction whose side has the greater share of its ships still on the table."""
    fleets = {
        lead: [name for side in battle.team(lead) for name in battle.ships[side]]
        for lead in battle.sides.values()
    }
    left = {
        faction: Fraction(sum(not ships.get(name, Fortune()).fate for name in names), len(names))
        for faction, names in fleets.items()
    }
    return max(left, key=left.__getitem__) if len(set(left.values())) > 1 else None


def likely_cost(war: Position, number: int) -> lopsided.Cost | None:
    state: War = war.state()
    battle = next((each for each in state.board.open_battles if each.number == number), None)
    return lopsided.likely_cost(state, war.book(), battle) if battle else None


def setbacks(before: Position, after: Position) -> tuple[set[Side], set[str]]:
    """After a battle: the factions that did not win it, and the squadrons that are gone.

    One that was launched in the same step may have taken the code of one of those.
    """
    old: War = before.state()
    new: War = after.state()
    ended = [new.board.battles[each.number - 1] for each in old.board.open_battles]
    checked = {s for b in ended if b.result for s in b.places if s not in b.victors}
    kept = {(s.code, ship.name) for s in new.squadrons() for ship in s.ships}
    gone = (s for s in old.squadrons() if kept.isdisjoint((s.code, v.name) for v in s.ships))
    return checked, {each.code for each in gone}


def suggestion(war: Position, side: Side) -> str:
    return CAMPAIGN.suggest(war.view(side), [side])


def _battle(war: War, number: int) -> Battle:
    return war.board.battles[number - 1]

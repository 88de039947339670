"""Resolve a bound's combats, rams among them, and carry out their results."""

from collections.abc import Sequence

from rules.battle.display.scene import Mark
from rules.events import Weight
from rules.game import Side
from rules.games.trierarch.play.bases import HALF
from rules.games.trierarch.play.fights import clash_of, pairings
from rules.games.trierarch.play.procedures import Clash, Fought, Score, Why, fight_out, supports
from rules.games.trierarch.play.recoil import pursue, recoil, retreat
from rules.games.trierarch.ship import SeaTurn, Unit
from rules.sea.geometry import stored

# The rule behind each result, and what is said of the loser.
_RESULTS: dict[Why, tuple[str, str]] = {
    "tie": ("7.4", "A tie: they fight on"),
    "beaten": ("7.1", "{loser} recoils"),
    "doubled": ("7.3", "{loser} is doubled and destroyed"),
    "rammed": ("7.1", "{loser} is destroyed by the ram"),
    "outfought": ("7.1", "{loser} is destroyed, as beaten rammers are"),
    "held": ("7.5", "{loser} is held in flank or rear, and destroyed"),
    "blocked": ("7.6", "{loser} cannot recoil with {obstacle} in the way, and is destroyed"),
}


def in_words(factors: dict[str, int]) -> str:
    return " ".join(f"{amount:+} {name}" for name, amount in factors.items()).replace("-", "−")


def fight(turn: SeaTurn, side: Side, arrivals: Sequence[str]) -> None:
    table = turn.table
    for unit, enemy in pairings(table, turn.book, side, turn.orders_of(side), arrivals):
        if unit.in_play and table.opponent(unit) is enemy:
            clash = clash_of(table, turn.book, unit, enemy, arrivals)
            _fight_one(turn, unit, enemy, clash)


def _fight_one(turn: SeaTurn, unit: Unit, enemy: Unit, clash: Clash) -> None:
    table, book = turn.table, turn.book
    dice = turn.dice.about(f"{unit.code} fights {enemy.code}")
    fought = fight_out(clash, book, dice)
    winner, loser = (unit, enemy) if fought.verdict.attacker == "holds" else (enemy, unit)
    way = retreat(table, book, loser)
    seconds = {
        one.code: _support(turn, one, other) for one, other in ((unit, enemy), (enemy, unit))
    }
    flankers = table.flankers(winner)
    for each in (unit, enemy, *flankers, *table.flankers(loser), *filter(None, seconds.values())):
        each.halt()
    rule, result = _RESULTS[fought.why]
    result = result.format(loser=f"{{{loser.code}}}", obstacle=way.blocked_by)
    deadly = fought.why not in ("tie", "beaten")
    at = stored(unit.pose.ahead(HALF).point)
    turn.tell(
        "combat",
        rule,
        f"{_contest(clash, fought)} {result}.",
        unit,
        enemy,
        weight=Weight.LOSS if deadly else Weight.HARM,
        dice=dice,
        outcome=fought.verdict,
        mark=Mark(kind="ram" if clash.ram else "melee", at=at, told=fought.why != "tie"),
    )
    if fought.why == "tie":
        return
    if deadly:
        _destroy(turn, loser, seconds[loser.code])
    else:
        recoil(turn, loser, way)
    for flanker in flankers:
        _fall_back(turn, flanker)
    if fought.verdict.pursuit:
        pursue(turn, winner, seconds[winner.code], fought.verdict.pursuit)


def _contest(clash: Clash, fought: Fought) -> str:
    def total(score: Score) -> str:
        working = f"🎲{score.face} {in_words(score.factors)}".strip()
        return f"**{score.total}** ({working})".replace("-", "−")

    ignored = clash.ignores_overlaps and (clash.attacker_overlaps or clash.defender_overlaps)
    verb = "rams" if clash.ram else "attacks" if clash.charged else "fights"
    ours, theirs = map(total, fought.scores)
    how = ", ignoring overlaps" if ignored else ""
    return f"{{ship}} {verb} {{target}}{how}: {ours} to {theirs}."


def _support(turn: SeaTurn, unit: Unit, enemy: Unit) -> Unit | None:
    behind = turn.table.second_rank(unit)
    return behind if behind and supports(turn.book, unit.kind, behind.kind, enemy.kind) else None


def _destroy(turn: SeaTurn, unit: Unit, support: Unit | None) -> None:
    turn.table.lose(unit, "sunk")
    if support and turn.table.support_dies:
        turn.table.lose(support, "sunk")
        text = "{ship} was supporting {target}, and is destroyed with it."
        turn.tell("support-lost", "7.8", text, support, unit, weight=Weight.LOSS)


def _fall_back(turn: SeaTurn, flanker: Unit) -> None:
    way = retreat(turn.table, turn.book, flanker)
    if obstacle := way.blocked_by or next((u.code for u in turn.table.flankers(flanker)), ""):
        turn.table.lose(flanker, "sunk")
        text = f"{{ship}} must recoil too, but {obstacle} is in the way. It is destroyed."
        turn.tell("trapped", "7.6", text, flanker, weight=Weight.LOSS)
    else:
        recoil(turn, flanker, way, "7.7", " with its beaten friend")

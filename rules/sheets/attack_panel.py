"""One player's attack panel: what it remembers, whom it offers next, and what it has to show."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.game import Side
from rules.model import Frozen
from rules.sheets import attack_rolls, attacks
from rules.sheets.attack_rules import PART, RANGE, Answer, Chances, Question
from rules.sheets.attacks import Armed, Attack, Plan
from rules.sheets.sheet import AnyPlay, AnySheetRules, Sheet

# These answers outlast an attack. Any other is true of one attack only.
_REMEMBERED = (RANGE, "aim", PART, "shell")
# A row has five buttons, and one is kept for the choice of dice.
_MOST_ROLLS = 4


class Panel(Frozen):
    # The player's choices. Some may be left from another attack, and not fit this one.
    chosen: Attack = Attack()
    # The attack that was last shown, which is the only one that a press may roll.
    shown: Attack = Attack()
    # While a typed sentence is asked about: what each answer would make of it.
    choices: tuple[Attack, ...] = ()
    turn: int = 0
    rolled: int = 0
    own_dice: bool = False
    # The menu of attackers takes several.
    several: bool = False
    # The page of each long menu, by its name.
    pages: dict[str, int] = {}

    def but(self, **changes: Any) -> "Panel":
        return self.model_copy(update=changes)

    def choosing(self, **changes: Any) -> "Panel":
        """With other ships or another weapon."""
        kept = {n: value for n, value in self.chosen.answers.items() if n in _REMEMBERED}
        if "target" in changes:
            kept.pop(PART, None)
        return self.but(chosen=self.chosen.but(answers=kept, **changes), several=False)

    @property
    def mark(self) -> str:
        """Changes with each roll, and with anything that would be rolled."""
        rolls = self.shown.model_dump_json(exclude={"aimed_among", "then"})
        return f"{zlib.crc32(f'{self.rolled} {rolls}'.encode()):x}"


class Offered(NamedTuple):
    """One of the buttons that roll."""

    # The answer that it gives to the last question, if there is one.
    answer: Answer | None
    # None while another question is unanswered.
    chances: Chances | None


class Laid(NamedTuple):
    """A panel as it is to be drawn."""

    panel: Panel
    ships: list[Any]
    target: Any
    arms: dict[str, list[Armed]]
    armed: list[Armed]
    # The question whose answer rolls the dice, and the others.
    last: Question | None
    others: list[Question]
    offered: list[Offered]
    caution: str


def units(sheet_rules: AnySheetRules, play: AnyPlay) -> list[list[Any]]:
    """Each squadron, and each ship that acts alone, in the sheet's order."""
    found: list[list[Any]] = []
    seen: set[str] = set()
    for ship in play.table.in_play():
        if ship.code not in seen:
            found.append(list(sheet_rules.attacks.squadron(play, ship)))
            seen |= {each.code for each in found[-1]}
    return found


def next_up(
    sheet_rules: AnySheetRules, play: AnyPlay, panel: Panel, sides: Sequence[Side], weapon: str = ""
) -> Panel:
    """Offer the next ships that have not attacked: first on this side, then on the player's.

    With a `weapon`, it is instead the next that have that still to use.
    """
    if not sheet_rules.attacks.needs_attacker:
        return panel.choosing()
    for unit in _in_order(
        sheet_rules, play, panel, sides, set() if weapon else attacks.acted(play)
    ):
        engaged = sheet_rules.attacks.engaged(play, unit[0])
        foes = attacks.targets(sheet_rules, play, unit)
        for foe in sorted(foes, key=lambda e: (e not in engaged, e.code != panel.chosen.target)):
            arms = attacks.arms(sheet_rules, play, unit, foe)
            if weapon and not _ready(play, arms.get(weapon, [])):
                break
            if arms:
                panel = panel.choosing(attackers=tuple(each.code for each in unit))
                if foe in engaged:
                    return panel.choosing(target=foe.code, weapon=(weapon,) if weapon else ())
                return panel
    return panel.choosing(attackers=())


def _in_order(
    sheet_rules: AnySheetRules, play: AnyPlay, panel: Panel, sides: Sequence[Side], done: set[str]
) -> list[list[Any]]:
    """From the one after the panel's own ship, so that a ship that is skipped comes round last."""
    codes, now = list(play.table.ships), panel.chosen.attackers
    here = play.table.ships.get(now[0]) if now else None
    order = list(dict.fromkeys([here.side, *sides] if here else sides))
    start = codes.index(here.code) + 1 if here else 0
    waiting = ([e for e in unit if e.code not in done] for unit in units(sheet_rules, play))
    return sorted(
        (unit for unit in waiting if unit and unit[0].side in order),
        key=lambda e: (order.index(e[0].side), (codes.index(e[0].code) - start) % len(codes)),
    )


def _ready(play: AnyPlay, armed: Sequence[Armed]) -> bool:
    return bool(armed) and not any(attacks.is_spent(play, *each) for each in armed)


def after(
    sheet: Sheet, play: AnyPlay, panel: Panel, plan: Plan, sides: Sequence[Side], again: bool
) -> Panel:
    """The panel once its attack is marked. `again` is for ships that had attacked already."""
    sheet_rules, target = sheet.sheet_rules, play.table.ships[plan.attack.target]
    panel = panel.but(chosen=plan.attack, rolled=panel.rolled + 1)
    ships, used = [play.table.ships[code] for code in plan.attack.attackers], plan.armed[0].weapon
    goes_on = used.then and not any(each.fate for each in (*ships, target))
    if goes_on and _ready(play, attacks.arms(sheet_rules, play, ships, target).get(used.then, [])):
        return panel.choosing(weapon=(used.then,))
    onward = next_up(sheet_rules, play, panel, sides)
    if again and used.times and not onward.chosen.attackers:
        # The player is going round the fleet again, as when shooting follows the rams.
        return next_up(sheet_rules, play, panel, sides, used.key)
    return onward


def lay(sheet: Sheet, play: AnyPlay, panel: Panel, sides: Sequence[Side]) -> Laid:
    """Bring the choices up to date with the sheet, and weigh each roll that they allow."""
    sheet_rules = sheet.sheet_rules
    able = {each.code for each in play.table.in_play()}
    if panel.turn != play.table.turn:
        panel = panel.choosing(attackers=(), weapon=()).but(turn=play.table.turn)
    if sheet_rules.attacks.needs_attacker and not able & set(panel.chosen.attackers):
        panel = next_up(sheet_rules, play, panel, sides)
    ships = [play.table.ships[code] for code in panel.chosen.attackers if code in able]
    ships = [each for each in ships if each.side == ships[0].side]
    target = _target(sheet_rules, play, ships, panel.chosen.target)
    arms = attacks.arms(sheet_rules, play, ships, target) if target else {}
    if not arms:
        return Laid(panel.but(shown=Attack()), ships, target, {}, [], None, [], [], "")
    armed = arms[_weapon(play, arms, panel.chosen.weapon)]
    questions = {each.name: each for each in attacks.questions_of(armed)}
    caution = attacks.cautions(sheet_rules, play, armed)
    attack = Attack(
        attackers=tuple(each.ship.code for each in armed if each.ship),
        target=target.code,
        weapon=(armed[0].weapon.key,),
        answers={
            name: value
            for name, value in panel.chosen.answers.items()
            if name in questions and attacks.answer_to(questions[name], value)
        },
        insists=bool(caution),
        faces=() if panel.own_dice else None,
    )
    needed = [each for each in questions.values() if each.default is None]
    last = next((e for e in needed if len(e.answers) <= _MOST_ROLLS and e.answers[0].label), None)
    offered = []
    for answer in last.answers if last else [None]:
        whole = attack.answering(last.name, answer.value) if last and answer else attack
        plan = attacks.settle(sheet, whole, play)
        try:
            chances = attack_rolls.chances(sheet, plan, play) if isinstance(plan, Plan) else None
        except Refusal as refusal:
            # Such as more dice than one volley may have. The rest of the panel must still work.
            chances, caution = None, str(refusal)
        offered.append(Offered(answer, chances))
    others = [each for each in questions.values() if each is not last]
    return Laid(panel.but(shown=attack), ships, target, arms, armed, last, others, offered, caution)


def _target(sheet_rules: AnySheetRules, play: AnyPlay, ships: list[Any], code: str) -> Any:
    if sheet_rules.attacks.needs_attacker and not ships:
        return None
    possible = attacks.targets(sheet_rules, play, ships)
    return (
        possible[0] if len(possible) == 1 else next((e for e in possible if e.code == code), None)
    )


def _weapon(play: AnyPlay, arms: dict[str, list[Armed]], chosen: Sequence[str]) -> str:
    """The one that was chosen, or else the first that is still to be used."""
    if chosen and chosen[0] in arms:
        return chosen[0]
    return min(arms, key=lambda key: not _ready(play, arms[key]))

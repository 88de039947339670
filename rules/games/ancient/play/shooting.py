"""The shoot phase: deck missiles, artillery, dolphins and biological weapons, all at once."""

from dataclasses import dataclass
from typing import Literal

from rules.battle.display.scene import Mark
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome
from rules.events import Weight
from rules.games.ancient.play import alongside, artillery, procedures
from rules.games.ancient.play.aiming import Aim, aims, unmet
from rules.games.ancient.play.damage import Effect, effect_of, suffer
from rules.games.ancient.play.ramming import HARM
from rules.games.ancient.play.soldiers import may_hide
from rules.games.ancient.ship import AncientTurn, Galley


def shoot(turn: AncientTurn) -> None:
    table, effects = turn.table, list[Effect]()
    for ship in table.in_play():
        aimed = aims(table, turn.book, ship, turn.orders)
        for order, why in unmet(table, turn.book, ship, turn.orders, aimed):
            turn.lapse(order, "5.2", why)
        for aim in aimed:
            fallen = sum(effect.casualties for effect in effects if effect.target is aim.target)
            effects.append(_Shot(turn, ship, aim, aim.target.crew - fallen).loose())
    suffer(turn, effects)


@dataclass(frozen=True)
class _Shot:
    turn: AncientTurn
    ship: Galley
    aim: Aim
    # The target's crew that earlier shots of this phase have left.
    standing: int

    def loose(self) -> Effect:
        arms = {"deck": self.volley, "artillery": self.engine, "dolphin": self.dolphin}
        verb = "shoots" if self.aim.arm == "deck" else self.aim.arm
        dice = self.turn.dice.about(f"{self.ship.code} {verb} {self.aim.target.code}")
        return arms.get(self.aim.arm, self.weapon)(dice)

    def volley(self, dice: Dice) -> Effect:
        target, fire = self.aim.target, self.aim.fire
        volley = procedures.Volley(crew=self.ship.crew, range=self.ship.range_to(target), fire=fire)
        shot = procedures.missiles(volley, self.turn.book, dice)
        effect = effect_of(target, shot)
        action = "shoots fire arrows at" if fire else "shoots at"
        self.tell("shot", "5.3" if fire else "5.1", action, dice, shot, effect, shot.hit)
        return effect

    def engine(self, dice: Dice) -> Effect:
        target, fire, engine = self.aim.target, self.aim.fire, self.ship.engine or "bolt"
        aim = artillery.Aim(weapon=engine, range=self.ship.range_to(target), fire=fire)
        strike = artillery.artillery(aim, self.turn.book, dice)
        effect = effect_of(target, strike)
        action = f"throws a burning {engine} at" if fire else f"throws a {engine} at"
        self.tell("artillery", "11.3", action, dice, strike, effect, strike.hit)
        return effect

    def dolphin(self, dice: Dice) -> Effect:
        damage = alongside.dolphin(Inputs(), self.turn.book, dice)
        effect = effect_of(self.aim.target, damage)
        self.ship.unship("dolphin")
        self.tell("dolphin", "12.2", "drops her dolphin on", dice, damage, effect)
        return effect

    def weapon(self, dice: Dice) -> Effect:
        weapon, self.ship.weapon = self.ship.weapon or "bees", None
        result = alongside.infestation(alongside.Thrown(weapon=weapon), self.turn.book, dice)
        effect = effect_of(self.aim.target, result, weapon)
        lost = max(0, min(result.casualties, self.standing))
        told = result.model_copy(update={"casualties": lost}).tell()
        action = f"throws {alongside.weapon_name(weapon)} aboard"
        self.tell("vermin", "13.3", action, dice, result, effect, result=told)
        return effect

    def tell(
        self,
        kind: str,
        rule: str,
        action: str,
        dice: Dice,
        outcome: Outcome,
        effect: Effect,
        hit: bool = True,
        result: str = "",
    ) -> None:
        weight = Weight.HARM if effect.alight or kind != "shot" else Weight.MINOR
        weight = max(weight, HARM[effect.harm][1]) if hit else Weight.DETAIL
        result = result or (self.result(effect) if hit else "A miss.")
        rolled = ": {dice}" if dice.rolls else ""
        text = f"{{ship}} {action} {{target}}{rolled}. {result}"
        ship, target = self.ship, self.aim.target
        mark = Mark(kind=self.mark(), at=ship.pose.point, to=target.pose.point, told=hit)
        self.turn.tell(
            kind, rule, text, ship, target, weight=weight, dice=dice, outcome=outcome, mark=mark
        )

    def mark(self) -> Literal["shot", "fire-shot", "stone", "vermin"]:
        if self.aim.fire or self.aim.arm == "weapon":
            return "fire-shot" if self.aim.fire else "vermin"
        stone = self.aim.arm == "artillery" and self.ship.engine == "stone"
        return "stone" if stone or self.aim.arm == "dolphin" else "shot"

    def result(self, effect: Effect) -> str:
        parts = []
        if effect.casualties and may_hide(self.turn.table, self.turn.book, effect.target):
            parts.append("Nobody can be seen on her deck.")
        elif effect.casualties:
            lost = min(effect.casualties, self.standing)
            parts.append(f"She loses {lost} crew." if lost > 0 else "Nobody is left on her deck.")
        if effect.harm != "unharmed":
            parts.append(HARM[effect.harm][0])
        if self.aim.fire and effect.harm != "sunk":
            parts.append("She is on fire." if effect.alight else "She does not catch.")
        return " ".join(parts)

"""Keep a damage sheet for Man O' War at a real table: fill in each roll, and mark its result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from rules.battle.state import Fate
from rules.criticals import ironclad
from rules.dice.dice import Dice
from rules.dice.inputs import Dashed
from rules.dice.procedure import Outcome, Procedure
from rules.errors import Refusal
from rules.games.manowar.book import Book
from rules.games.manowar.display.ship_display import alarms
from rules.games.manowar.options import Variants
from rules.games.manowar.play import end_phase, procedures, salvos
from rules.games.manowar.play.batteries import ARCS
from rules.games.manowar.play.boarders import cannon_facing, hands, matched, sealed
from rules.games.manowar.play.damage import (
    as_ironclad,
    clear_wreckage,
    hole,
    keel_of,
    lose_crew,
    pass_flag,
    send_crew,
    sink,
    take_critical,
    take_prize,
    take_volley,
)
from rules.games.manowar.play.hits import Hit
from rules.games.manowar.ship import Sea, Warship, WarTurn
from rules.games.manowar.tabletop import chores, volleys
from rules.games.manowar.tabletop.attacks import WarshipAttacks
from rules.games.manowar.tabletop.corrections import Marking, deal, entries, in_battle, places_of
from rules.sheets.editables import Editable
from rules.sheets.naval import EMPTY_SEA, NavalSheetRules, dated
from rules.sheets.sheet_rules import OUTDATED, Aim, Chore, Deed, Facts, Tally, gauge, needs_part
from rules.words import counted

_UNTOLD = ("in irons", "straggler", "fire")
_HARMS = {"damaged": "damaged", "critical": "hit again"}


class Played(Dashed):
    admiral: Literal["attacking", "both"] = "attacking"
    criticals: Literal["house", "ironclad"] = "house"


class Warships(NavalSheetRules[Sea, Book, Warship]):
    example = "greatship; 3x wargalley"
    options_type = Played
    attacks = WarshipAttacks()
    duels = (procedures.boarding.name,)
    solos = ("initiative", "card", "blaze", "aground", "repair", "debris")

    def lay(self, book: Book, options: Played) -> Sea:
        return Sea(**EMPTY_SEA, wind=0, variants=Variants(**options.model_dump()))

    def in_reach(self, procedure: str, record: Any) -> bool:
        return bool(record.on_table or (record.wreckage and procedure == procedures.debris.name))

    def parts(self, play: Marking, procedure: str, record: Warship) -> Sequence[str]:
        return list(places_of(record, play.book)) if procedure == procedures.critical.name else ()

    def fill(self, play: Marking, procedure: str, aim: Aim[Warship]) -> Facts:
        ship, actor, book = aim.target, aim.actor, play.book
        match name := procedure.partition(".")[2]:
            case "cannon" | "catapult" | "weapon":
                guns = volleys.guns(actor, book, name, aim.said) if actor else {}
                return {"target": ship.kind} | guns
            case "ram" | "aground":
                chart = actor.template(book).ram if actor and name == "ram" else None
                return keel_of(ship, book).model_dump() | ({"chart": chart} if chart else {})
            case "boarding":
                # Which of her guns bear is seen on the table.
                facts = matched(self.view(play), actor or ship, ship).model_dump()
                roles = ("attacker", "defender") if actor else ("defender",)
                return {name: value for name, value in facts.items() if name.startswith(roles)}
            case "blaze":
                return {"bonus": ship.bonus(book, "blaze")}
            case "card":
                held = {book.cards[card].kind for card in ship.cards}
                return {kind: kind in held for kind in procedures.HeldCards.model_fields}
        return {}

    def bounds(self, play: Marking, procedure: str, aim: Aim[Warship]) -> dict[str, range]:
        match name := procedure.partition(".")[2]:
            case "cannon" | "catapult" | "weapon" if aim.actor:
                kinds = volleys.weapons_of(
                    aim.actor, play.book, name, str(aim.said.get("weapon", ""))
                )
                most = volleys.most_guns(aim.actor, play.book, kinds)
                return {volleys.COUNTS[name]: range(1, most + 1)}
            case "boarding":
                most = max(cannon_facing(play.book, aim.target, arc) for arc in ARCS)
                return {"grapeshot": range(most + 1)}
        return {}

    def remark(self, play: Marking, procedure: str, aim: Aim[Warship], inputs: Any) -> str:
        if not (actor := aim.actor) or not isinstance(inputs, salvos.Shot):
            return ""
        name, named = procedure.partition(".")[2], getattr(inputs, "weapon", "")
        shots = getattr(inputs, volleys.COUNTS[name])
        kinds = volleys.weapons_of(actor, play.book, name, named)
        if not actor.crewed:
            return "has no crew of her own to fire"
        if shots > (most := volleys.most_guns(actor, play.book, kinds)):
            return f"has at most {counted(most, 'shot')} at one target"
        return ""

    def roll(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Warship], inputs: Any
    ) -> Outcome:
        ship, book = aim.target, play.book
        match name := procedure.name.partition(".")[2]:
            case "cannon" | "catapult" | "weapon":
                return self._fire(play, aim, inputs)
            case "critical":
                return self._critical(play, aim)
            case "blaze":
                _require(bool(ship.fires), f"{ship.code} is not on fire.")
                bonus = ship.bonus(book, "blaze")
                _require(
                    inputs.bonus == bonus, f"The cards of {ship.code} give a bonus of {bonus}."
                )
                play.noted.append(f"{ship.code} {name}")
                return self.as_in_battle(play, partial(_burn, play, ship), procedures.Blaze)
            case "repair":
                broken = any(lost and i not in ship.fires for i, lost in enumerate(ship.damage))
                able = ship.template(book).dwarf and ship.crewed and broken
                _require(able, f"{ship.code} has no Dwarf crew, or no box that they can repair.")
                play.noted.append(f"{ship.code} {name}")
                mend = partial(end_phase.repair, ship=ship)
                return self.as_in_battle(play, mend, procedures.Repair)
            case "debris":
                _require(ship.wreckage, f"{ship.code} is not wreckage.")
            case "ram" if aim.actor:
                _require(aim.actor.has_ram(book), f"{aim.actor.code} has no ram.")
            case "boarding":
                shut = aim.actor is not None and sealed(book, aim.actor, ship)
                _require(not shut, "Only Dwarfs can board an undamaged Dwarf ship.")
                for each in filter(None, (ship, aim.actor)):
                    _require(hands(each) > 0, f"{each.code} has no crew left to fight.")
        return super().roll(play, procedure, aim, inputs)

    def foreseen(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Warship], inputs: Any
    ) -> Callable[[Dice], Outcome]:
        ship = aim.target
        if isinstance(inputs, salvos.Shot):
            return partial(volleys.weighed, play, ship, inputs, *volleys.laid(play, aim, inputs))
        steamer = as_ironclad(play.table, play.book, ship)
        if procedure is procedures.critical and steamer:
            return partial(ironclad.critical, steamer, play.book.criticals)
        return super().foreseen(play, procedure, aim, inputs)

    def instead(self, play: Marking, procedure: str, aim: Aim[Warship]) -> None:
        if procedure == procedures.boarding.name and not hands(aim.target):
            if aim.actor:
                _offer_prize(play, aim.target, aim.actor)
            why = "is empty, but only a ship that may board her and has crew can man her"
            _require(bool(play.deeds), f"{aim.target.code} {why}.")

    def do(self, play: Marking, ship: Warship, other: Warship) -> None:
        _man(play, self.turn(play), ship, other)

    def chores(self, play: Marking) -> Sequence[Chore]:
        return list(chores.chores(play, self.turn(play)))

    def _fire(self, play: Marking, aim: Aim[Warship], shot: Any) -> Outcome:
        ship, (volley, start) = aim.target, volleys.laid(play, aim, shot)
        template, hits, holes = volley.target, list[Hit](), ship.holes
        toll = volley.throw(start, play.dice, hits)
        if aim.actor:
            aim.actor.shot_spent |= shot.heavy_shot and bool(
                aim.actor.perks(play.book, "heavy_shot")
            )
            play.noted += [volleys.rerolled(aim.actor)] * (start.rerolls - toll.rerolls)
        told = [
            f"{template.locations[hit.place].name} {_HARMS[hit.result]}"
            for hit in hits
            if hit.place is not None and hit.result in _HARMS
        ]
        if told:
            play.tell(f"On {{{ship.code}}}: {', '.join(told)}.")
        first = len(play.events)
        take_volley(self.turn(play), ship, volley, toll, hits)
        for event in play.events[first:]:
            if event.kind == "critical":
                _note(play, ship, event.outcome)
        boxes = sum(ship.damage) - sum(start.damage)
        blast = salvos.blast(volley, boxes, toll.criticals, ship.holes - holes, not ship.on_table)
        return volleys.outcome(shot, blast)

    def _critical(self, play: Marking, aim: Aim[Warship]) -> Outcome:
        ship, places = aim.target, places_of(aim.target, play.book)
        if not aim.part:
            raise needs_part(ship.code, list(places))
        iron = as_ironclad(play.table, play.book, ship)
        outcome_type: type[Outcome] = ironclad.Critical if iron else procedures.Critical
        strike = partial(take_critical, ship=ship, place=places[aim.part])
        got = self.as_in_battle(play, strike, outcome_type)
        _note(play, ship, got.facts())
        return got

    def mark(self, play: Marking, procedure: str, aim: Aim[Warship], inputs: Any, got: Any) -> None:
        ship, turn = aim.target, self.turn(play)
        match got:
            case procedures.Holed():
                ship.aground |= procedure == procedures.aground.name
                hole(turn, ship, got.waterline)
            case procedures.Round():
                lose_crew(turn, ship, got.defender_lost)
                if aim.actor:
                    lose_crew(turn, aim.actor, got.attacker_lost)
                    _offer_prize(play, ship, aim.actor)
                    _offer_prize(play, aim.actor, ship)
            case procedures.Drawn():
                deal(ship, play.book, (*ship.cards, got.card))
            case procedures.Debris(cleared=True):
                clear_wreckage(ship)
            case procedures.Debris():
                # Wreckage of this turn is not rolled for at its end.
                ship.fate_turn = play.table.turn

    def end_turn(self, play: Marking) -> None:
        turn = self.turn(play)
        end_phase.clear_debris(turn)
        for ship in play.table.on_table():
            if f"{ship.code} blaze" not in play.noted:
                _burn(play, ship, turn)
            if f"{ship.code} repair" not in play.noted:
                end_phase.repair(turn, ship)
            end_phase.tend_works(turn, ship)
            _recover(play, ship)

    def condition(self, play: Marking, record: Warship) -> str:
        told = super().condition(play, record)
        return dated(told, "sinks in", "sinks at the end of", play.table.turn)

    def tally(self, play: Marking, record: Warship) -> Tally:
        book, places = play.book, record.template(play.book).locations
        boxes, waterline = sum(each.boxes for each in places), record.waterline(book)
        gauges = (
            gauge("crew", record.crew, record.complement(book)),
            gauge("boxes", boxes - sum(record.damage), boxes),
            gauge("waterline", waterline - record.holes, waterline),
        )
        # The sheet knows neither the wind nor where she lies, and a fire is drawn.
        told = [e for e in alarms(self.view(play), record) if e not in _UNTOLD]
        gone = [e.name for e, lost in zip(places, record.damage, strict=True) if lost == e.boxes]
        sinks = [f"sinks on turn {record.works.sinks_on}"] if record.works.sinks_on else []
        troubles = [*sinks, *told, *([f"lost {', '.join(gone)}"] if gone else [])]
        return Tally(gauges, troubles, figure=self.figure(play, record))

    def details(self, play: Marking, record: Warship) -> list[str]:
        lines = [each for each in super().details(play, record) if "this wind" not in each]
        if record.cards_due:
            cards = counted(record.cards_due, "card")
            lines.append(f"{cards} still to draw: press Draw cards, under the sheet.")
        return lines

    def settle(self, play: Marking, ship: Warship, fate: Fate | None) -> None:
        if fate == "sunk":
            sink(self.turn(play), ship, "6.8", "sinks")
            return
        super().settle(play, ship, fate)
        ship.wreckage, ship.prize_crew = False, int(fate == "taken")
        ship.holes = min(ship.holes, ship.waterline(play.book) - 1)
        if fate == "taken":
            ship.crew, ship.admiral = 0, False
        if fate:
            pass_flag(self.turn(play), ship)

    def entries(self, play: Marking, ship: Warship) -> list[Editable]:
        return entries(play, self.turn(play), ship)

    def under_way(self, play: Marking, ship: Warship) -> list[Editable]:
        return [*super().under_way(play, ship), *in_battle(play, ship)]


def _require(true: bool, why: str) -> None:
    if not true:
        raise Refusal(why)


def _burn(play: Marking, ship: Warship, turn: WarTurn) -> None:
    play.dice.handful("blaze", len(ship.fires))
    end_phase.burn(turn, ship)


def _note(play: Marking, ship: Warship, critical: Facts) -> None:
    play.noted.append(f"{ship.code} {critical.get('effect') or critical.get('hit')}")


def _recover(play: Marking, ship: Warship) -> None:
    """What waits for her next activation is shown until the end of the turn after the hit."""
    works = ship.works
    waiting = (ship.shocks, works.bridge_hit, works.slews)
    ship.shocks = tuple(each for each in ship.shocks if f"{ship.code} {each}" in play.noted)
    works.bridge_hit &= f"{ship.code} bridge" in play.noted
    works.slews = works.slews if f"{ship.code} mast" in play.noted else None
    if ship.on_table and waiting != (ship.shocks, works.bridge_hit, works.slews):
        play.tell(f"{{{ship.code}}} has got over an earlier critical hit.")


def _may_man(play: Marking, empty: Warship, ship: Warship) -> bool:
    shut = ship.side != empty.side and sealed(play.book, ship, empty)
    return empty.in_play and not hands(empty) and ship.in_play and ship.crew > 0 and not shut


def _offer_prize(play: Marking, empty: Warship, ship: Warship) -> None:
    if _may_man(play, empty, ship):
        label = "Re-crew her" if ship.side == empty.side else "Take her as a prize"
        sent = "1 crew across" if ship.crew > 1 else "her last crew across, and be empty herself"
        question = f"{empty.code} is empty, and {ship.code} may send {sent}."
        play.deeds.append(Deed(label=label, question=question, ship=empty.code, other=ship.code))


def _man(play: Marking, turn: WarTurn, empty: Warship, ship: Warship) -> None:
    if not _may_man(play, empty, ship):
        raise Refusal(OUTDATED)
    sent = f"{{{ship.code}}} puts 1 crew aboard {{{empty.code}}}"
    if ship.side == empty.side:
        play.tell(f"{sent}, which is back in the fight.")
        send_crew(turn, ship, empty, 1)
    else:
        play.tell(f"{sent}, and takes her as a prize.")
        take_prize(turn, ship, empty)

"""The damage sheet for galleys at a real table: fills in rolls, and records their results."""

from collections.abc import Sequence
from typing import Any, get_args

from rules.dice.inputs import Dashed
from rules.dice.procedure import Outcome, Procedure
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.fleets.fleet_rules import fleet_rules_of
from rules.game import Side
from rules.games.ancient.book import Book, Conduct, Weapon
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.play import procedures
from rules.games.ancient.play.alongside import Bag, Infestation
from rules.games.ancient.play.command import Nerve, Obedience, mourn_flagships
from rules.games.ancient.play.damage import (
    apply_firefight,
    apply_swipe,
    effect_of,
    fight_fires,
    flee,
    suffer,
)
from rules.games.ancient.play.sailing import loads
from rules.games.ancient.ship import Blaze, Galley, Sea, Vermin
from rules.games.ancient.tabletop import chores
from rules.games.ancient.tabletop.attacks import GalleyAttacks
from rules.games.ancient.turn import run_timers
from rules.sheets import editables
from rules.sheets.editables import Editable, flag_of, number_of, setter
from rules.sheets.naval import EMPTY_SEA, NavalSheetRules, dated, grapples, named_actor
from rules.sheets.sheet_rules import Aim, Chore, Facts, Play, Tally, gauge

Marking = Play[Sea, Book]
_LOADS = ("cargo", "dolphin", "soldiers")
_CONDUCT = {
    "move-only": "will not attack this turn",
    "immobile": "does nothing this turn",
    "attack-nearest": "attacks the nearest enemy",
}


class Played(Dashed):
    # A fleet wavers when its flagship is lost.
    command: bool = False


class Galleys(NavalSheetRules[Sea, Book, Galley]):
    example = "3x trireme; quinquereme with corvus"
    options_type = Played
    attacks = GalleyAttacks()
    duels = (procedures.grapple.name, procedures.melee.name)
    solos = ("fight-fire", "command", "flagship-lost", "biological", "sail", "stow")

    def lay(self, book: Book, options: Played) -> Sea:
        return Sea(**EMPTY_SEA, options=AncientOptions(command=options.command))

    def completed(self, play: Marking, side: Side, fleet: FleetList) -> FleetList:
        if any(ship.traits.get("soldiers") for ship in fleet.ships):
            play.tell(
                "Hidden soldiers are left off. A button under her record brings them on deck."
            )
        needs_flag = play.table.options.command and not play.table.in_play(side)
        return fleet_rules_of(self.name, play.book).completed(fleet) if needs_flag else fleet

    def fill(self, play: Marking, procedure: str, aim: Aim[Galley]) -> Facts:
        target, actor, fire = aim.target, aim.actor, aim.target.fire
        corvus = bool(actor and "corvus" in actor.fittings)
        hers: dict[str, Facts] = {
            "ram": {"target": target.kind, "immobile": target.immobile},
            "swipe": {"halved": target.swiped > 0},
            "grapple": {"immobile": target.immobile},
            "melee": {"defender_crew": target.crew},
            "fight-fire": {"failures": fire.failures, "greek_fire": fire.greek} if fire else {},
            "sail": {each: each in loads(self.view(play), target) for each in _LOADS},
        }
        name = procedure.partition(".")[2]
        if not actor:
            return hers.get(name, {})
        if name == "missiles" and not actor.crew:
            raise Refusal(f"{actor.code} has no crew left to shoot.")
        acting: dict[str, Facts] = {
            "ram": {"rammer": actor.kind},
            "grapple": {"corvus": corvus},
            "missiles": {"crew": actor.crew},
            "strike": {"crew": actor.crew} | _dropped(play, "corvus", actor, target),
            "melee": {"attacker_crew": actor.crew}
            | _dropped(play, "corvus", actor, target)
            | _dropped(play, "defender_corvus", target, actor),
            "artillery": {"weapon": actor.engine} if actor.engine else {},
            "infestation": {"weapon": actor.weapon} if actor.weapon else {},
        }
        return hers.get(name, {}) | acting.get(name, {})

    def roll(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Galley], inputs: Any
    ) -> Outcome:
        if procedure.name == "ancient.fight-fire" and not aim.target.fire:
            raise Refusal(f"{aim.target.code} is not on fire.")
        if procedure.name == "ancient.grapple":
            named_actor(aim.actor, "throws the grapnels")
        return super().roll(play, procedure, aim, inputs)

    def remark(self, play: Marking, procedure: str, aim: Aim[Galley], inputs: Any) -> str:
        lacked = _lacked(aim.actor, procedure, inputs) if aim.actor else ""
        return f"has no {lacked}" if lacked else ""

    def mark(self, play: Marking, procedure: str, aim: Aim[Galley], inputs: Any, got: Any) -> None:
        table, ship, actor, turn = play.table, aim.target, aim.actor, self.turn(play)
        if actor and isinstance(got, procedures.Strike | procedures.Round):
            both = [_corvus(ship, actor)] if isinstance(got, procedures.Round) else []
            play.noted = [e for e in play.noted if e not in (_corvus(actor, ship), *both)]
        match got:
            case procedures.Damage() | procedures.Shot():
                suffer(turn, [effect_of(ship, got)])
                if actor and procedure == "ancient.dolphin":
                    actor.unship("dolphin")
            case procedures.Swipe():
                apply_swipe(play.book, ship, got)
            case Infestation():
                suffer(turn, [effect_of(ship, got, inputs.weapon)])
                if actor:
                    actor.weapon = None
            case procedures.Firefight():
                apply_firefight(turn, ship, got)
                if ship.fire:
                    # A fire of this turn is not fought at its end, so she does not roll twice.
                    ship.fire.caught = table.turn
            case procedures.Grapple(grappled=True) if actor:
                table.grapple(actor, ship)
                play.noted += [_corvus(actor, ship)] if inputs.corvus else []
            case procedures.Cut(free=True):
                table.cast_off(ship, actor)
            case procedures.Round():
                ship.lose_crew(got.defender_lost)
                if actor:
                    actor.lose_crew(got.attacker_lost)
                if loser := {"defender": ship, "attacker": actor}.get(got.taken):
                    table.lose(loser, "taken")
            case procedures.Strike():
                ship.lose_crew(got.casualties)
                if not ship.crew and inputs.crew:
                    play.noted.append(f"{ship.code} emptied")
                    play.tell("If her last blow leaves anyone to take her, she is taken.")
            case Bag():
                ship.weapon = got.weapon
            case Obedience():
                ship.conduct = got.result
            case Nerve():
                play.noted.append(f"{ship.side} wavers")
                if got.leaves:
                    flee(table, ship)

    def chores(self, play: Marking) -> Sequence[Chore]:
        return list(chores.chores(play))

    def spare_chores(self, play: Marking, record: Galley) -> Sequence[Chore]:
        return list(chores.soldiers(play, record))

    def end_turn(self, play: Marking) -> None:
        table, turn = play.table, self.turn(play)
        fight_fires(turn)
        stuck = [ship for ship in table.in_play() if ship.disabled]
        run_timers(turn)
        for ship in stuck:
            if not ship.immobile:
                play.tell(f"{{{ship.code}}} can move again.")
        lost = [s for s in table.ships.values() if s.rank == "flagship" and s.fate]
        if table.options.command:
            mourn_flagships(turn, [s for s in lost if f"{s.side} wavers" not in play.noted])
            for ship in lost:
                ship.rank = None

    def condition(self, play: Marking, record: Galley) -> str:
        conduct = _CONDUCT.get(record.conduct) if record.in_play else None
        told = ", ".join(filter(None, (super().condition(play, record), conduct)))
        return dated(told, "immobile for", "immobile to the end of", play.table.turn)

    def tally(self, play: Marking, record: Galley) -> Tally:
        kind, held = play.book.classes[record.kind], play.table.grappled_to(record)
        crew = [gauge("crew", record.crew, kind.berths)] if kind.crew or record.crew else []
        troubles = (
            *(each.weapon.replace("-", " ") for each in record.vermin),
            "immobile" if record.disabled or record.overrun else "",
            f"grappled to {', '.join(each.code for each in held)}" if held else "",
            _CONDUCT.get(record.conduct, ""),
        )
        oars = [gauge("oars", max(0, 2 - record.swiped), 2)] if kind.silhouette.oars else []
        figure = self.figure(play, record)
        return Tally([*crew, *oars], list(filter(None, troubles)), record.kind, figure)

    def details(self, play: Marking, record: Galley) -> list[str]:
        # The line about her cargo names an edge and an order, and a table has neither.
        return [line for line in super().details(play, record) if "`" not in line]

    def entries(self, play: Marking, ship: Galley) -> list[Editable]:
        turn, weapons, fire = play.table.turn, get_args(Weapon), ship.fire

        def stop(until: int | None) -> None:
            ship.disabled = until - turn + 1 if until else 0

        def kindle(kind: str | None) -> None:
            ship.fire = (fire or Blaze(caught=turn)) if kind else None
            if ship.fire:
                ship.fire.greek = kind == "greek"

        def infest(kinds: Sequence[Weapon]) -> None:
            aboard = {each.weapon: each for each in ship.vermin}
            ship.vermin = [aboard.get(each) or Vermin(weapon=each, thrown=turn) for each in kinds]

        alight = ("greek" if fire.greek else "yes") if fire else None
        flames = {"no": None, "yes": "yes", "greek": "greek"}
        doused = {"none": "no", "out": "no"}
        most = play.book.fire.failures_to_sink - 1
        oars = {"whole": 0, "halved": 1, "gone": 2}
        aboard, conducts = [v.weapon for v in ship.vermin], get_args(Conduct)
        fittings = {editables.slug(each): each for each in play.book.fittings}
        return [
            number_of(ship, "crew", procedures.MOST_CREW),
            editables.timer(
                "immobile-until", turn + ship.disabled - 1 if ship.disabled else None, stop, turn
            ),
            editables.choice("oars", ship.swiped, setter(ship, "swiped"), oars),
            editables.choice("fire", alight, kindle, flames, doused),
            *([number_of(fire, "failures", most, name="fire-failures")] if fire else []),
            grapples(play, ship),
            editables.choice(
                "weapon", ship.weapon, setter(ship, "weapon"), editables.optional(*weapons)
            ),
            editables.several("vermin", aboard, infest, {each: each for each in weapons}),
            flag_of(ship, "overrun"),
            editables.choice(
                "conduct", ship.conduct, setter(ship, "conduct"), {c: c for c in conducts}
            ),
            editables.several("fittings", ship.fittings, setter(ship, "fittings"), fittings),
            editables.choice(
                "rank", ship.rank, setter(ship, "rank"), editables.optional("flagship", "command")
            ),
        ]

    def under_way(self, play: Marking, ship: Galley) -> list[Editable]:
        turn = play.table.turn
        return [
            *super().under_way(play, ship),
            *(flag_of(ship, each) for each in ("mast_up", "in_ring")),
            number_of(ship, "jettisoning"),
            *([number_of(ship.fire, "caught", turn, name="fire-caught-on")] if ship.fire else []),
            *(number_of(v, "thrown", turn, name=f"{v.weapon}-thrown-on") for v in ship.vermin),
        ]


def _corvus(ship: Galley, enemy: Galley) -> str:
    """Noted from when it drops until her first blow."""
    return f"{ship.code} corvus {enemy.code}"


def _dropped(play: Marking, name: str, ship: Galley, enemy: Galley) -> Facts:
    return {name: _corvus(ship, enemy) in play.noted} if "corvus" in ship.fittings else {}


def _lacked(ship: Galley, procedure: str, inputs: Any) -> str:
    """The weapon that this roll uses, if she does not carry it."""
    match procedure.partition(".")[2]:
        case "artillery" if ship.engine != inputs.weapon:
            return f"{inputs.weapon} thrower"
        case "infestation" if ship.weapon != inputs.weapon:
            return str(inputs.weapon).replace("-", " ")
        case "dolphin" if "dolphin" not in ship.fittings:
            return "dolphin"
    return ""

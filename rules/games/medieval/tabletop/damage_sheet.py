"""The damage sheet for medieval ships at a real table: fills in rolls, and records results."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules.battle.state import Fate
from rules.dice.dice import Dice
from rules.dice.procedure import Outcome, Procedure
from rules.errors import Refusal
from rules.games.medieval.book import SECTORS, Book, Sector
from rules.games.medieval.display.ship_display import troubles
from rules.games.medieval.play.damage import apply_artillery_test, apply_rudder_test, apply_sinking
from rules.games.medieval.play.effects import Effects
from rules.games.medieval.play.fire import FUELS, apply_burning, self_ignite
from rules.games.medieval.play.hazards import apply_grounding, refloat
from rules.games.medieval.play.melee import assault, check_morale, lose_heart, take_prizes
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles, water
from rules.games.medieval.play.sinking import free_rams, go_down
from rules.games.medieval.play.targets import Gunner
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.games.medieval.tabletop import chores
from rules.games.medieval.tabletop.attacks import HULL, VesselAttacks
from rules.orders.order import Orders
from rules.sea.geometry import Pose
from rules.sheets import editables
from rules.sheets.editables import Editable, flag_of, number_of, timer_of
from rules.sheets.naval import EMPTY_SEA, NavalSheetRules, dated, grapples, named_actor, ties
from rules.sheets.sheet_rules import Aim, Chore, Facts, Play, Tally, gauge, needs_part

Marking = Play[Sea, Book]
_AT_A_SECTOR = tuple(each.name for each in (hull.ram, hull.rocks, hull.collision, missiles.shoot))
_MOST_CREW = 200
_MOST_HELPERS = 9


class Vessels(NavalSheetRules[Sea, Book, Vessel]):
    example = "2x cog with castles; galley"
    attacks = VesselAttacks()
    duels = (boarding.grapple.name, boarding.fight.name)
    solos = (
        *("wind", "obstacle", "sandbar", "refloat", "speed-loss", "sink"),
        *("self-ignite", "burn", "rudder", "bow-artillery"),
    )
    joint = ("fight", "melee")

    def lay(self, book: Book, options: Any) -> Sea:
        return Sea(**EMPTY_SEA, wind=0)

    def berth(self, place: int) -> Pose:
        """Far apart, so that only the ships that are tied together touch."""
        return Pose(100 * (place + 1), 100, 0)

    def parts(self, play: Marking, procedure: str, record: Vessel) -> Sequence[str]:
        return HULL if procedure in _AT_A_SECTOR else ()

    def strikes_part(self, inputs: Any) -> bool:
        return getattr(inputs, "weapon", "") != "bows"

    def fill(self, play: Marking, procedure: str, aim: Aim[Vessel]) -> Facts:
        ship, actor, table, book = aim.target, aim.actor, play.table, play.book
        lost: Facts = {sector: min(10, ship.damage(sector)) for sector in SECTORS}
        match procedure.partition(".")[2]:
            case "ram" | "rocks":
                return {"bardi": bool(aim.part) and ship.has_bardi_on(_sector(aim))}
            case "shoot" if actor:
                higher = actor.height(book) > ship.height(book)
                return {"higher": higher} | _fire_shot(play, actor, aim)
            case "ignite" if actor:
                return {"greek_fire": "siphon" in actor.fittings}
            case "self-ignite":
                return {"greek_fire": "siphon" in ship.fittings}
            case "burn":
                return {"crew": ship.crew, **lost}
            case "speed-loss":
                return {"oared": ship.oared, **lost}
            case "sandbar":
                return {"round_ship": not ship.oared}
            case "grapple" if actor:
                return {"ram_stuck": ship in table.stuck_to(actor)}
            case "morale":
                grappled = any(enemy.fighting for enemy in table.holders(ship))
                return {"grappled": grappled, "admiral_dead": ship.side in table.leaderless}
            case "melee":
                return _assault(play, _leader(play, aim), ship) | _tied(play, aim, "flankers")
            case "fight":
                flankers = _tied(play, aim, "defender_flankers", "attacker_flankers")
                return _fight(play, _leader(play, aim), ship) | flankers
        return {}

    def bounds(self, play: Marking, procedure: str, aim: Aim[Vessel]) -> dict[str, range]:
        fleets = Counter(each.side == aim.target.side for each in play.table.in_play())
        hers, theirs = (range(max(1, fleets[friends])) for friends in (True, False))
        counts = {
            boarding.melee.name: {"flankers": hers},
            boarding.fight.name: {"defender_flankers": hers, "attacker_flankers": theirs},
        }
        return counts[procedure] | {"extra_attackers": theirs} if procedure in counts else {}

    def remark(self, play: Marking, procedure: str, aim: Aim[Vessel], inputs: Any) -> str:
        ship, name = aim.actor, procedure.partition(".")[2]
        if not ship or name not in ("shoot", "rocks", "ram", "ignite", "grapple", "fight"):
            return ""
        if name == "shoot" and inputs.weapon == "artillery" and not ship.has_artillery:
            return "has no artillery"
        if name == "shoot" and inputs.fire and "combustibles" not in ship.fittings:
            return "has no combustibles"
        if name == "rocks" and not Gunner(play.table, play.book, ship, Orders()).overlooks(
            aim.target
        ):
            return "has neither higher decks nor fighting tops"
        return "has no oars to ram with" if name == "ram" and not ship.oared else ship.unfit

    def foreseen(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Vessel], inputs: Any
    ) -> Callable[[Dice], Outcome]:
        if procedure is boarding.fight and (weakest := _weakest(aim)) is not _leader(play, aim):
            reply = assault(play.table, play.book, aim.target, weakest or aim.target)
            reply = reply.model_copy(update={"flankers": inputs.attacker_flankers})
            attack = inputs.assault("attacker", "defender")
            return partial(boarding.exchange, attack, reply, play.book)
        return super().foreseen(play, procedure, aim, inputs)

    def roll(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Vessel], inputs: Any
    ) -> Outcome:
        if procedure.name in _AT_A_SECTOR and self.strikes_part(inputs):
            _sector(aim)
        _require_sense(procedure, aim, inputs)
        if procedure.name == boarding.grapple.name:
            named_actor(aim.actor, "throws the grapnels")
        if procedure.name == water.refloat.name and aim.target.aground is None:
            raise Refusal(f"{aim.target.code} is not aground.")
        if _made(play, aim.target).get(procedure.name):
            raise Refusal(f"The sheet has already made that roll for {aim.target.code}.")
        got = super().roll(play, procedure, aim, inputs)
        chores.note_rolls(play)
        if procedure in (boarding.admiral, fire.self_ignite):
            play.noted.append(f"{aim.target.code} {procedure.name.partition('.')[2]}")
        if aim.actor and procedure is fire.fire_spread:
            play.noted.append(chores.crossed(aim.actor, aim.target))
        if aim.actor and procedure is fire.ignite and inputs.greek_fire:
            play.noted.append(chores.crossed(aim.target, aim.actor))
        return got

    def chores(self, play: Marking) -> Sequence[Chore]:
        return list(chores.chores(play, self.turn(play)))

    def spare_chores(self, play: Marking, record: Vessel) -> Sequence[Chore]:
        return list(chores.spare_chores(play, record))

    def mark(self, play: Marking, procedure: str, aim: Aim[Vessel], inputs: Any, got: Any) -> None:
        table, ship, actor, turn = play.table, aim.target, aim.actor, self.turn(play)
        effects = Effects(turn)
        match got:
            case hull.Hit():
                effects.hit(ship, _sector(aim), got, by=actor)
            case water.Struck():
                effects.obstacle(ship, got)
            case missiles.Shot():
                effects.shot(ship, _sector(aim) if got.damage else None, got)
            case fire.Flames(alight=True):
                greek = procedure == fire.ignite.name and inputs.greek_fire
                effects.ignite(ship, siphon=actor if greek else None)
            case hull.Afloat() if procedure == fire.burn.name:
                apply_burning(table, ship, got)
            case hull.Afloat():
                apply_sinking(table, ship, got)
            case hull.Check() if procedure == hull.rudder.name:
                apply_rudder_test(ship, got)
            case hull.Check():
                apply_artillery_test(ship, got)
            case water.Grounding():
                apply_grounding(table, ship, got)
            case _:
                _close_action(play, turn, aim, got)
        effects.apply()
        if actor and procedure == hull.collision.name:
            play.tell(f"{{{actor.code}}} has a roll of her own: make her the target.")

    def end_turn(self, play: Marking) -> None:
        turn = self.turn(play)
        for phase in (take_prizes, check_morale, go_down, free_rams, refloat):
            phase(turn)

    def open_turn(self, play: Marking) -> None:
        self_ignite(self.turn(play))
        chores.note_rolls(play)

    def condition(self, play: Marking, record: Vessel) -> str:
        told = super().condition(play, record)
        return dated(told, "goes down in", "goes down at the end of", play.table.turn)

    def tally(self, play: Marking, record: Vessel) -> Tally:
        whole, turn = play.book.damage.sector, play.table.turn
        # The mast comes first, so that the ends share a row and so do the sides.
        parts = sorted(SECTORS, key=lambda each: each in HULL)
        sectors = (gauge(each, whole - record.damage(each), whole) for each in parts)
        told = troubles(self.view(play), record)
        return Tally(
            [gauge("crew", record.crew, record.complement), *sectors],
            [dated(each, "down in", "down on", turn) for each in told],
            figure=self.figure(play, record),
        )

    def settle(self, play: Marking, ship: Vessel, fate: Fate | None) -> None:
        super().settle(play, ship, fate)
        if not fate and ship.goes_down is not None and ship.goes_down <= play.table.turn:
            ship.burns_out = ship.founders = None

    def entries(self, play: Marking, ship: Vessel) -> list[Editable]:
        table, whole, turn = play.table, play.book.damage.sector, play.table.turn

        def ground(aground: bool) -> None:
            ship.aground = (ship.aground or turn) if aground else None

        def lose_admiral(lost: bool) -> None:
            table.leaderless = sorted({*table.leaderless} - {ship.side})
            if lost:
                table.lose_admiral(ship.side)

        def attacked(times: int) -> None:
            # Those that are added were made too long ago to have tired her.
            ship.attacks = ((-1,) * times + ship.attacks)[-times:] if times else ()

        fittings = {editables.slug(each): each for each in play.book.fittings}
        attacks = editables.count(
            "attacks-used", len(ship.attacks), attacked, play.book.helm.attacks
        )
        admiral = editables.flag("admiral-lost", ship.side in table.leaderless, lose_admiral)
        return [
            number_of(ship, "crew", _MOST_CREW),
            *(
                editables.count(s, whole - ship.damage(s), partial(_keep, ship, s, whole), whole)
                for s in SECTORS
            ),
            timer_of(ship, "burns_out", turn, "burns-out-on"),
            timer_of(ship, "founders", turn, "sinks-on"),
            flag_of(ship, "rudder"),
            *([flag_of(ship, "artillery_wrecked")] if "artillery" in ship.fittings else []),
            editables.flag("aground", ship.aground is not None, ground),
            flag_of(ship, "fleeing"),
            grapples(play, ship),
            ties("lashed", play, ship, table.lashed_to(ship), table.lash, table.unlash),
            *([attacks, flag_of(ship, "sail")] if ship.oared else []),
            *([admiral] if ship.rank == "flagship" else []),
            editables.several(
                "fittings", ship.fittings, editables.setter(ship, "fittings"), fittings
            ),
        ]

    def under_way(self, play: Marking, ship: Vessel) -> list[Editable]:
        turn = play.table.turn

        def tire(tired: bool) -> None:
            others = tuple(-1 if each == turn - 1 else each for each in ship.attacks)
            ship.attacks = (*others[:-1], turn - 1) if tired else others

        def bleed(bled: bool) -> None:
            ship.bled = turn if bled else None

        return [
            *super().under_way(play, ship),
            editables.amount_of(ship, "headway"),
            number_of(ship, "complement", _MOST_CREW, 1),
            flag_of(ship, "oared"),
            editables.flag("attacked-last-turn", turn - 1 in ship.attacks, tire)
            if ship.oared
            else flag_of(ship, "sail"),
            editables.flag("bled", ship.bled == turn, bleed),
            editables.choice(
                "rank", ship.rank, editables.setter(ship, "rank"), editables.optional("flagship")
            ),
        ]

    def ties(self, table: Sea) -> set[tuple[str, str]]:
        return {*table.grapples, *table.lashings}


def _require_sense(procedure: Procedure[Any, Book, Any], aim: Aim[Vessel], inputs: Any) -> None:
    ship, actor = aim.target, aim.actor
    if procedure is missiles.shoot and aim.part and "weapon" not in inputs.model_fields_set:
        raise Refusal(f"Bows strike her crew, and artillery her {aim.part}. Say which shoots.")
    unarmed = actor and not set(FUELS) & set(actor.fittings)
    if procedure is fire.ignite and actor and unarmed and not inputs.greek_fire:
        raise Refusal(f"{actor.code} has no combustibles or siphon. For her bows, use shoot.")
    if procedure is fire.self_ignite and not set(FUELS) & set(ship.fittings):
        raise Refusal(f"{ship.code} carries no combustibles.")
    fighters = filter(None, (ship, actor, *aim.helpers)) if procedure is boarding.fight else ()
    if empty := next((each for each in fighters if not each.crew), None):
        raise Refusal(f"{empty.code} has no crew left to fight. An enemy takes her by grappling.")


def _fire_shot(play: Marking, ship: Vessel, aim: Aim[Vessel]) -> Facts:
    """As in a battle (6.4), but only the range says whether she touches her target."""
    if "combustibles" not in ship.fittings or "range" not in aim.said:
        return {}
    risky = any(other.side == ship.side for other in play.table.touching(aim.target))
    return {"fire": float(aim.said["range"]) > 0 and not risky and not aim.target.burning}


def _leader(play: Marking, aim: Aim[Vessel]) -> Vessel | None:
    """Of several attackers, the best placed rolls (9.3)."""

    def edge(ship: Vessel) -> int:
        return sum(assault(play.table, play.book, ship, aim.target).modifiers(play.book).values())

    return max((aim.actor, *aim.helpers), key=edge) if aim.actor else None


def _weakest(aim: Aim[Vessel]) -> Vessel | None:
    """The attacker whom the defender strikes back at (9.3)."""
    return min((aim.actor, *aim.helpers), key=lambda ship: ship.crew) if aim.actor else None


def _tied(play: Marking, aim: Aim[Vessel], *flankers: str) -> Facts:
    """The helpers that were named, and the friends tied to the defender and to her opponent."""
    counts = {"extra_attackers": len(aim.helpers)}
    for name, ship in zip(flankers, (aim.target, _weakest(aim)), strict=False):
        counts[name] = assault(play.table, play.book, ship, ship).flankers if ship else 0
    return {name: min(count, _MOST_HELPERS) for name, count in counts.items() if count}


def _made(play: Marking, ship: Vessel) -> dict[str, bool]:
    """Rolls that follow from a hit, which the sheet makes unasked."""
    return {
        fire.burn.name: ship.burning,
        hull.sink.name: ship.founders is not None,
        hull.rudder.name: f"{ship.code} rudder" in play.noted,
        hull.bow_artillery.name: f"{ship.code} artillery" in play.noted,
    }


def _keep(ship: Vessel, sector: Sector, whole: int, left: int) -> None:
    ship.lost[sector] = whole - left


def _sector(aim: Aim[Vessel]) -> Sector:
    if sector := next((each for each in SECTORS if each == aim.part), None):
        return sector
    raise needs_part(aim.target.code, HULL)


def _assault(play: Marking, attacker: Vessel | None, defender: Vessel) -> Facts:
    """Friends who only touch her are seen on the table."""
    facts = assault(play.table, play.book, attacker or defender, defender).model_dump()
    hers = ("flagship", "defender_halved", "defender_siphon")
    theirs = ("attacker_halved", "attacker_siphon", "higher") if attacker else ()
    return {name: facts[name] for name in (*hers, *theirs)}


def _fight(play: Marking, attacker: Vessel | None, defender: Vessel) -> Facts:
    facts: Facts = {}
    for role, ship in (("attacker", attacker), ("defender", defender)):
        if ship:
            facts[f"{role}_flagship"] = ship.rank == "flagship"
            facts[f"{role}_halved"], facts[f"{role}_siphon"] = (
                ship.halved,
                "siphon" in ship.fittings,
            )
    if attacker:
        lead = attacker.height(play.book) - defender.height(play.book)
        facts["higher"] = "neither" if not lead else "attacker" if lead > 0 else "defender"
    return facts


def _close_action(play: Marking, turn: MedievalTurn, aim: Aim[Vessel], got: Outcome) -> None:
    table, ship, actor = play.table, aim.target, aim.actor
    match got:
        case boarding.Hooked(grappled=True) if actor:
            table.grapple(actor, ship)
        case boarding.Parted(free=True):
            table.cast_off(ship, actor)
            if ship.fate == "taken":
                table.unlash(ship)
        case boarding.Fallen():
            _bleed(play, ship, got.casualties, actor)
        case boarding.Fought():
            _bleed(play, ship, got.defender_lost, actor)
            if struck := _weakest(aim):
                if aim.helpers:
                    play.tell(f"{{{ship.code}}} strikes back at {{{struck.code}}}, the weakest.")
                _bleed(play, struck, got.attacker_lost, ship)
        case boarding.Peril(struck=True):
            table.lose_admiral(ship.side)
        case boarding.Nerve():
            # She has had this turn's test.
            ship.bled = None
            if got.result == "yields" and not table.holders(ship):
                # The players say that she is grappled, but the sheet does not know to whom.
                table.lose(ship, "taken")
            elif got.result != "fights on":
                lose_heart(turn, {ship.code: got.result})


def _bleed(play: Marking, ship: Vessel, casualties: int, enemy: Vessel | None) -> None:
    ship.bleed(casualties, play.table.turn)
    if enemy and enemy.side != ship.side and not ship.crew:
        # This is how the end of the turn knows who is there to take her.
        play.table.grapple(enemy, ship)
    boarded = f"{ship.code} boarded"
    if (
        ship.rank == "flagship"
        and ship.side not in play.table.leaderless
        and boarded not in play.noted
    ):
        play.noted.append(boarded)
        play.tell(f"The admiral in {{{ship.code}}} is at risk.")

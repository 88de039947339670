"""Longships and cogs on a damage sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.battle.state import Fate
from rules.dice.procedure import Outcome, Procedure
from rules.errors import Refusal
from rules.medieval.book import SECTORS, Book, Sector
from rules.medieval.damage import Harm, suffer
from rules.medieval.fire import break_out, self_ignite
from rules.medieval.hazards import refloat
from rules.medieval.melee import assault
from rules.medieval.prizes import check_morale, take_prizes
from rules.medieval.procedures import boarding, fire, hull, missiles, water
from rules.medieval.ruleset import RULESET
from rules.medieval.sea import Sea, StuckRam
from rules.medieval.sinking import free_rams, go_down
from rules.medieval.vessel import Vessel
from rules.sea.geometry import Pose
from rules.sheets import dials
from rules.sheets.dials import Dial, flag_of, number_of, timer_of
from rules.sheets.keeper import Aim, Facts, Play, needs_part
from rules.sheets.naval import EMPTY_SEA, Naval, dated, grapples, named_actor, ties

Marking = Play[Sea, Book]
_AT_A_SECTOR = tuple(each.name for each in (hull.ram, hull.rocks, hull.collision, missiles.shoot))
# Only the dice can bring a hit to the mast.
_HULL = tuple(each for each in SECTORS if each != "mast")
_MOST_CREW = 200


class Vessels(Naval[Sea, Book, Vessel]):
    example = "2x cog with castles; galley"
    duels = (boarding.grapple.name, boarding.fight.name)

    def lay(self, book: Book, options: Any) -> Sea:
        return Sea(**EMPTY_SEA, wind=0)

    def berth(self, place: int) -> Pose:
        """Far apart, so that only the ships that are tied together touch."""
        return Pose(100 * (place + 1), 100, 0)

    def place(self, play: Marking, ships: Sequence[Any]) -> None:
        super().place(play, ships)
        if smouldering := [ship.code for ship in ships if ship.may_self_ignite]:
            play.tell(
                f"Combustibles ({', '.join(smouldering)}) are rolled for as each new turn opens. "
                "For this one, use /resolve self-ignite."
            )

    def parts(self, play: Marking, procedure: str, record: Vessel) -> Sequence[str]:
        return _HULL if procedure in _AT_A_SECTOR else ()

    def strikes_part(self, inputs: Any) -> bool:
        return getattr(inputs, "weapon", "") != "bows"

    def fill(self, play: Marking, procedure: str, aim: Aim[Vessel]) -> Facts:
        ship, actor, table, book = aim.target, aim.actor, play.table, play.book
        lost: Facts = {sector: min(10, ship.damage(sector)) for sector in SECTORS}
        match procedure.partition(".")[2]:
            case "ram" | "rocks":
                return {"bardi": bool(aim.part) and ship.has_bardi_on(_sector(aim))}
            case "shoot" if actor:
                return {"higher": actor.height(book) > ship.height(book)}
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
                return _assault(play, actor, ship)
            case "fight":
                return _fight(play, actor, ship)
        return {}

    def roll(
        self, play: Marking, procedure: Procedure[Any, Book, Any], aim: Aim[Vessel], inputs: Any
    ) -> Outcome:
        if procedure.name in _AT_A_SECTOR and self.strikes_part(inputs):
            _sector(aim)
        if procedure.name == boarding.grapple.name:
            named_actor(aim.actor, "throws the grapnels")
        if procedure.name == water.refloat.name and aim.target.aground is None:
            raise Refusal(f"{aim.target.code} is not aground.")
        if _made(play, aim.target).get(procedure.name):
            raise Refusal(f"The sheet has already made that roll for {aim.target.code}.")
        got = super().roll(play, procedure, aim, inputs)
        tests = (each for each in play.events if each.kind in ("rudder", "artillery"))
        play.noted += [f"{each.ship} {each.kind}" for each in tests]
        return got

    def mark(self, play: Marking, procedure: str, aim: Aim[Vessel], inputs: Any, got: Any) -> None:
        table, ship, actor, turn = play.table, aim.target, aim.actor, self.turn(play)
        match got:
            case hull.Hit():
                suffer(turn, [Harm(ship, _sector(aim), got.damage)])
                if actor and isinstance(got, hull.Rammed) and got.stuck:
                    until = table.turn + 1
                    table.stuck.append(StuckRam(rammer=actor.code, target=ship.code, until=until))
            case water.Struck():
                suffer(turn, [Harm(ship, got.sector, got.damage)])
            case missiles.Shot():
                ship.bleed(got.casualties, table.turn)
                if got.damage:
                    suffer(turn, [Harm(ship, "mast" if got.mast else _sector(aim), got.damage)])
                break_out(turn, [ship] * got.alight)
            case fire.Flames(alight=True):
                # Greek fire does not cross back to the ship that threw it.
                siphon = actor and procedure == fire.ignite.name and inputs.greek_fire
                break_out(turn, [ship], [(ship.code, actor.code)] if actor and siphon else [])
            case hull.Afloat():
                timer = "burns_out" if procedure == fire.burn.name else "founders"
                setattr(ship, timer, table.turn + got.turns)
            case hull.Check(destroyed=True):
                ship.rudder &= procedure != hull.rudder.name
                ship.artillery_wrecked |= procedure == hull.bow_artillery.name
            case water.Grounding():
                # A ship that ran aground in this turn is not rolled for at its end.
                ship.aground = table.turn if got.aground else None
            case _:
                _close_action(play, aim, got)

    def end_turn(self, play: Marking) -> None:
        turn = self.turn(play)
        for phase in (take_prizes, check_morale, go_down, free_rams, refloat):
            phase(turn)

    def open_turn(self, play: Marking) -> None:
        self_ignite(self.turn(play))

    def condition(self, play: Marking, record: Vessel) -> str:
        told = super().condition(play, record)
        return dated(told, "goes down in", "goes down at the end of", play.table.turn)

    def settle(self, play: Marking, ship: Vessel, fate: Fate | None) -> None:
        super().settle(play, ship, fate)
        if not fate and ship.goes_down is not None and ship.goes_down <= play.table.turn:
            ship.burns_out = ship.founders = None

    def entries(self, play: Marking, ship: Vessel) -> list[Dial]:
        table, whole, turn = play.table, play.book.damage.sector, play.table.turn

        def ground(aground: bool) -> None:
            ship.aground = (ship.aground or turn) if aground else None

        def lose_admiral(lost: bool) -> None:
            table.leaderless = sorted({*table.leaderless} - {ship.side} | {*[ship.side] * lost})

        def attacked(times: int) -> None:
            # Those that are added were made too long ago to have tired her.
            ship.attacks = ((-1,) * times + ship.attacks)[-times:] if times else ()

        fittings = {dials.slug(each): each for each in play.book.fittings}
        attacks = dials.count("attacks-used", len(ship.attacks), attacked, play.book.helm.attacks)
        admiral = dials.flag("admiral-lost", ship.side in table.leaderless, lose_admiral)
        return [
            number_of(ship, "crew", _MOST_CREW),
            *(
                dials.count(s, whole - ship.damage(s), partial(_keep, ship, s, whole), whole)
                for s in SECTORS
            ),
            timer_of(ship, "burns_out", turn, "burns-out-on"),
            timer_of(ship, "founders", turn, "sinks-on"),
            flag_of(ship, "rudder"),
            *[flag_of(ship, "artillery_wrecked")] * ("artillery" in ship.fittings),
            dials.flag("aground", ship.aground is not None, ground),
            flag_of(ship, "fleeing"),
            grapples(play, ship),
            ties("lashed", play, ship, table.lashed_to(ship), table.lash, table.unlash),
            *[attacks, flag_of(ship, "sail")] * ship.oared,
            *[admiral] * (ship.rank == "flagship"),
            dials.several("fittings", ship.fittings, dials.setter(ship, "fittings"), fittings),
        ]

    def under_way(self, play: Marking, ship: Vessel) -> list[Dial]:
        turn = play.table.turn

        def tire(tired: bool) -> None:
            others = tuple(-1 if each == turn - 1 else each for each in ship.attacks)
            ship.attacks = (*others[:-1], turn - 1) if tired else others

        def bleed(bled: bool) -> None:
            ship.bled = turn if bled else None

        return [
            *super().under_way(play, ship),
            dials.amount_of(ship, "headway"),
            number_of(ship, "complement", _MOST_CREW, 1),
            flag_of(ship, "oared"),
            dials.flag("attacked-last-turn", turn - 1 in ship.attacks, tire)
            if ship.oared
            else flag_of(ship, "sail"),
            dials.flag("bled", ship.bled == turn, bleed),
            dials.choice("rank", ship.rank, dials.setter(ship, "rank"), dials.optional("flagship")),
        ]

    def ties(self, table: Sea) -> set[tuple[str, str]]:
        return {*table.grapples, *table.lashings}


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
    raise needs_part(aim.target.code, _HULL)


def _assault(play: Marking, attacker: Vessel | None, defender: Vessel) -> Facts:
    """How many friends help on either side is seen on the table."""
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


def _close_action(play: Marking, aim: Aim[Vessel], got: Outcome) -> None:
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
            if actor:
                _bleed(play, actor, got.attacker_lost, ship)
        case boarding.Peril(struck=True):
            table.lose_admiral(ship.side)
        case boarding.Nerve():
            # She has had this turn's test.
            ship.bled, ship.fleeing = None, got.result == "flees"
            if got.result == "yields":
                table.lose(ship, "taken")


def _bleed(play: Marking, ship: Vessel, casualties: int, enemy: Vessel | None) -> None:
    ship.bleed(casualties, play.table.turn)
    if enemy and enemy.side != ship.side and not ship.crew:
        # This is how the end of the turn knows who is there to take her.
        play.table.grapple(enemy, ship)
    if ship.rank == "flagship" and ship.side not in play.table.leaderless:
        play.tell(
            f"The admiral in {{{ship.code}}} is at risk: /resolve admiral, with her as target."
        )


KEEPER = Vessels(RULESET, Sea)

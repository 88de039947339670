"""A ship as players see her: on the map, in the roster, and on her own sheet."""

from rules.battle.display.mapping import between, plain_figure
from rules.battle.display.scene import Figure, Mark, Scene, Zone
from rules.games.medieval.book import SECTORS, Book
from rules.games.medieval.play.sinking import held_up_by, turns_left
from rules.games.medieval.play.speed import Pace, inches
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalView, Sea, codes_of
from rules.sea.geometry import stored, toward
from rules.words import counted, listed, number

_PARTY_RADIUS = 0.4


def working(book: Book, ship: Vessel) -> tuple[str, ...]:
    """Her fittings, less those that are destroyed."""
    intact = {
        "castles": ship.has_castles(book),
        "tops": ship.has_tops(book),
        "artillery": ship.has_artillery,
    }
    return tuple(fitting for fitting in ship.fittings if intact.get(fitting, True))


def what_she_is(book: Book, ship: Vessel) -> str:
    fittings = [each.replace("tops", "fighting tops") for each in working(book, ship)]
    kind = f"flagship {ship.kind}" if ship.rank == "flagship" else ship.kind
    return f"{kind} with {listed(fittings)}" if fittings else kind


def doom(table: Sea, book: Book, ship: Vessel) -> str:
    """Such as "Burning: goes down in 3 turns". Nothing for a sound ship."""
    left = turns_left(table, ship)
    if left is None:
        return ""
    if not ship.burning and (holders := held_up_by(table, book, ship)):
        return f"Sinking: held up by {codes_of(holders)}"
    when = "at the end of this turn" if left == 1 else f"in {left} turns"
    return f"{'Burning' if ship.burning else 'Sinking'}: goes down {when}"


def troubles(view: MedievalView, ship: Vessel) -> list[str]:
    """All that is urgent, worst first."""
    table, book = view.table, view.book
    if not ship.on_table:
        return []
    states = {
        doom(table, book, ship): ship.doomed,
        "Fleeing": ship.fleeing,
        "No rudder": not ship.rudder,
        "Dismasted": ship.dismasted(book),
        "Aground": ship.aground is not None,
    }
    found = [state for state, true in states.items() if true]
    for tie, others in (
        ("Grappled to", table.grappled_to(ship)),
        ("Lashed to", table.lashed_to(ship)),
        ("Locked by a ram to", table.stuck_to(ship)),
    ):
        if others:
            found.append(f"{tie} {codes_of(others)}")
    return found


def figure(view: MedievalView, ship: Vessel) -> Figure:
    """How she is drawn on the map."""
    table, book = view.table, view.book
    notes = {
        "fire": ship.burning,
        "sinking": ship.doomed,
        "no crew": not ship.crew,
        "fleeing": ship.fleeing,
        "aground": ship.aground is not None,
        "adrift": bool(ship.adrift(book)),
        "no rudder": not ship.rudder,
    }
    drawing = ship.sail and ship.in_play and not table.held(ship)
    silhouette = book.classes[ship.kind].silhouette
    if table.lashed_to(ship):
        silhouette = silhouette.model_copy(update={"oars": 0})
    return plain_figure(
        table,
        ship,
        silhouette=silhouette,
        fittings=working(book, ship),
        rig="down" if ship.dismasted(book) else "set" if drawing else "furled",
        burning=ship.burning and ship.on_table,
        countdown=turns_left(table, ship) if ship.on_table else None,
        strength=min(1, ship.crew / ship.complement),
        note=next((note for note, true in notes.items() if true), ""),
    )


def dress(view: MedievalView, scene: Scene) -> Scene:
    """Add the wind, lashings, stuck rams and parties ashore to the map."""
    table = view.table
    lashings = (
        Mark(kind="tow", at=table.ships[one].pose.point, to=table.ships[other].pose.point)
        for one, other in table.lashings
    )
    rams = (
        Mark(kind="ram", at=between(table.ships[ram.rammer], table.ships[ram.target])["at"])
        for ram in table.stuck
    )
    parties = (
        Zone(
            outline=tuple(stored(toward(party.at, h, _PARTY_RADIUS)) for h in range(0, 360, 30)),
            side=party.side,
            strength=1,
        )
        for party in table.ashore
    )
    marks = (*scene.marks, *lashings, *rams)
    return scene.model_copy(update={"wind": table.wind, "marks": marks, "zones": tuple(parties)})


def condition(view: MedievalView, ship: Vessel) -> str:
    """Her line in the roster."""
    parts = [what_she_is(view.book, ship)]
    if ship.fate:
        parts.append(f"{ship.fate} on turn {ship.fate_turn}")
    else:
        parts.append(f"crew {ship.crew}/{ship.complement}")
        whole = view.book.damage.sector
        parts += [f"{s} {whole - ship.damage(s)}/{whole}" for s in SECTORS if ship.damage(s)]
    return ", ".join([*parts, *(each[0].lower() + each[1:] for each in troubles(view, ship))])


def sheet(view: MedievalView, ship: Vessel) -> list[str]:
    """The lines of detail on her own display."""
    table, book = view.table, view.book
    build = book.classes[ship.kind].build
    lines = [
        f"A {build} ship of height {ship.height(book)}, worth {counted(ship.points, 'point')}."
    ]
    if not ship.in_play:
        return lines
    lines += _speed(Pace(table, book, ship))
    if ship.may_self_ignite and not ship.burning:
        lines.append(f"Each turn a {book.fire.self_ignites} sets her own combustibles alight.")
    if ship.halved and ship.crew:
        lines.append("At half crew: she fights worse, and tests morale whenever she loses more.")
    if ship.side in table.leaderless:
        lines.append("Her admiral is lost.")
    for party in table.ashore:
        if party.side == ship.side:
            lines.append(f"{party.crew} crew wait ashore at {','.join(map(number, party.at))}.")
    return [*lines, "Her crew, height and points value are house figures."]


def _speed(pace: Pace) -> list[str]:
    ship, book = pace.ship, pace.book
    held = pace.table.held(ship, by_prizes=False)
    lines = [f"She {held}, and cannot move."] if held else []
    if why := ship.adrift(book):
        drift = f"She {why}, and can only drift {inches(book.wind.drift)} a turn"
        if ship.steers_adrift(book):
            drift += f", up to {number(book.helm.dismasted)}° off downwind"
        return [*lines, f"{drift}."]
    fair = pace.fair()
    lines.append(f"Speed {inches(pace.most('straight', fair))}{pace.why('straight', fair)}.")
    if not ship.oared:
        turning, arc = inches(pace.most("turning", fair)), number(book.wind.arc)
        lines.append(
            f"She makes {turning} if she changes course, and sails within {arc}° of the wind."
        )
        if pace.off_the_wind and not held:
            lines.append("She is off the wind, and drifts until she turns.")
    elif ship.rudder:
        left = book.helm.attacks - len(ship.attacks)
        attack = f"{number(pace.most('attack', fair))}, {counted(left, 'use')} left"
        lines.append(
            f"Astern {number(pace.most('astern'))}. Attack speed {pace.no_attack or attack}. "
            f"Sail {'set' if ship.sail else 'furled'}."
        )
    if pace.headway:
        lines.append(f"She was at full speed, and must run on at least {inches(pace.headway)}.")
    return lines

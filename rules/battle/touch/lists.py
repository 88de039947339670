"""The lists of orders that a player picks from. Only legal orders are listed."""

import math
from collections.abc import Iterable, Iterator
from itertools import takewhile

from rules.battle.display.measure import sighting
from rules.battle.state import Ship
from rules.battle.touch.draft_editor import DraftEditor, spanned
from rules.battle.touch.menus import OPEN, Offer
from rules.battle.touch.plan_edits import ADDING, subject_of
from rules.battle.touch.plan_lists import (
    HEADINGS,
    RANGES,
    at_that_enemy,
    conditions,
    endings,
    fits,
)
from rules.battle.touch.presses import possible
from rules.orders.language import CLEAR, MOVE_FIRST, SHOOT
from rules.orders.order import STATIONS, Clause, Verb
from rules.orders.plans import ENEMY, EVADE, FACE, FOLLOW, KEEP, WORKED_OUT
from rules.sea.wind import compass_point
from rules.words import capital, clipped

MOST_PICKS = 25
_NEAREST = 3
_DISTANCES = ("full", "half", "0.5", *map(str, range(1, 13)))
_ANGLES = ("5", "10", "15", "20", "30", "45", "60", "75", "90", "120", "135", "180")
# A leg that is refused at all of these is taken to be out of the question, to save trying the rest.
_TRIALS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("distance",): ("full", "2", "0.5"),
    ("angle",): ("5", "45", "90"),
}
_GAPS = (0, 1, 2, 3, 4, 6, 8, 12)
_MOST_CREW = 99
# The grid is offered in steps that fit one menu.
_GRID_LINES = 24


def offers(editor: DraftEditor, page: str = "") -> list[Offer]:
    """The list that a name stands for: a word, and then its details after slashes."""
    return list(_offers(editor, page))


def _offers(editor: DraftEditor, page: str) -> Iterator[Offer]:
    if ADDING in page:
        return _additions(editor, *page.split(ADDING, 1))
    word, *about = page.split("/")
    verb = editor.verb(about[0]) if about else None
    match word:
        case "":
            return _main(editor)
        case "enemies" | "friends":
            return _targets(editor, word == "friends")
        case "ship":
            return _about_ship(editor, about[0])
        case "shoot":
            return _shooting(editor)
        case "standing":
            return _plain(editor, (v for v in editor.language.verbs if _is_standing(v)))
        case "plot":
            return _legs(editor)
        case "plan" if editor.ruleset.handling and not editor.table.deploying:
            return _planning(editor)
        case "move":
            return _moves(editor, verb)
        case "whom" if verb:
            return _whom(editor, verb)
        case "station":
            return _stations(editor, about[0])
        case "gap":
            return _gaps(editor, *about)
        case "that":
            return at_that_enemy(editor, "".join(about))
        case "or" | "facing" | "for":
            return endings(editor, word)
        case "if":
            return conditions(editor, *about)
        case "with" if verb:
            return _amounts(editor, verb, "".join(about[1:]))
    return iter(())


def _main(editor: DraftEditor) -> Iterator[Offer]:
    """As many of the nearest enemies are named as leave room for the rest in one menu."""
    head = []
    if possible(editor, "lesson"):
        head.append(Offer(f"🎓 {editor.lesson}", "lesson", "The order that the lesson proposes"))
    rest = list(_rest(editor))
    if possible(editor, "nearest"):
        onward = "And then the next, turn after turn"
        if len(editor.menus.parties(editor.ships)) > 1:
            head.append(Offer("Each attacks the nearest enemy", "nearest", onward))
        else:
            rest.insert(0, Offer("Attack the nearest enemy", "nearest", onward))
    for count, (ship, enemy) in enumerate(_nearest(editor)):
        attacks = list(_aimed(editor, editor.menus.headline, ship, enemy))
        # Two places are kept for the panel's own picks.
        if count and len(head + attacks + rest) > MOST_PICKS - 2:
            break
        head += attacks
    yield from head + rest


def _rest(editor: DraftEditor) -> Iterator[Offer]:
    yield from _opening(editor, "Any enemy…", "enemies", "Every order against her, with odds")
    for wording in editor.menus.moves(editor.ships):
        yield from _order(editor, wording)
    # These two are among the amendments.
    verbs = (verb for verb in editor.language.verbs if verb not in (CLEAR, MOVE_FIRST))
    ordinary = [verb for verb in verbs if not (_is_standing(verb) or _shoots(verb))]
    yield from _plain(editor, (verb for verb in ordinary if verb not in WORKED_OUT))
    for verb in ordinary:
        if verb.takes in (("point",), ("count",), ("angle",)) and not verb.leg:
            about = verb.says.format(amount="…", point="a point on the grid")
            label = "Make for a point" if verb.name == "to" else capital(verb.name)
            yield from _opening(editor, f"{label}…", f"with/{verb.name}", capital(about))
    yield from _opening(editor, "Shooting…", "shoot", "Ships shoot unasked, unless you choose")
    yield from _opening(editor, "A friend…", "friends", "Orders that name one of your own ships")
    yield from _opening(editor, "Plans…", "plan", "Steps and conditions; follow, face, evade")
    yield from _opening(editor, "Plot leg by leg…", "plot", "Any move, exactly")
    yield from _opening(editor, "Standing orders…", "standing", "They last until you change them")
    yield from _amendments(editor)


def _amendments(editor: DraftEditor) -> Iterator[Offer]:
    if possible(editor, "first"):
        if editor.menus.paid:
            yield Offer("Pay for this order first", "first", "Orders are paid for from the top")
        else:
            yield Offer("Act first", "first", "Ships act from the top of your orders")
    drafted = editor.drafted.of(editor.ships[0]) if len(editor.ships) == 1 else []
    for order in drafted if drafted[1:] else ():
        if possible(editor, choice := f"strike={order.verb.name}"):
            yield Offer(f"Strike out “{clipped(order.wording, 80)}”", choice, "The rest stay")
    yield Offer("Ask the admiral", "suggest", f"The computer's orders for {spanned(editor.ships)}")


def _planning(editor: DraftEditor) -> Iterator[Offer]:
    if editor.plan_so_far:
        yield from _opening(editor, "Then…", f"then{ADDING}step", "What to do when that is done")
    elif all(editor.idle((code,)) for code in editor.ships):
        note = "Then come back here to add to it"
        yield from _opening(editor, "First step…", f"first{ADDING}step", note)
    yield from _opening(editor, "End facing…", "facing", "The heading to end on, at the point")
    yield from _opening(editor, "Or else attack…", "or", "If her target is gone or out of range")
    yield from _opening(editor, "If…", "if", "Another order, for turns when something is so")
    yield from _opening(editor, "Otherwise…", f"otherwise{ADDING}step", "When that is not so")
    yield from _opening(editor, "For how long…", "for", "A number of turns, or every turn")
    if possible(editor, choice := f"plan=drop{ADDING}"):
        yield Offer("Drop the last step", choice)
    yield from _worked_out(editor)


def _worked_out(editor: DraftEditor) -> Iterator[Offer]:
    yield from _opening(editor, "Follow…", "whom/follow", "Astern of a ship, beside her or ahead")
    yield from _opening(editor, "Face…", "whom/face", "Turn her bow to an enemy")
    yield from _opening(editor, "Keep off…", "whom/keep", "Stay at a range from an enemy")
    yield from _opening(editor, "Turn to a heading…", "with/facing")
    yield from _plain(editor, (verb for verb in editor.language.verbs if verb in WORKED_OUT))
    yield from _opening(editor, "Evade one enemy…", "whom/evade", "Keep out of her reach")


def _whom(editor: DraftEditor, verb: Verb) -> Iterator[Offer]:
    friends = editor.others(friends=True) if verb is FOLLOW else []
    labels = {"nearest": "The nearest enemy"} if verb.nearest else {}
    for ship, other in (*friends, *editor.others(friends=False)):
        labels[other.code] = f"{other.code} {other.name} · {sighting(editor.ruleset, ship, other)}"
    for target, label in labels.items():
        if verb in (FACE, EVADE):
            yield from _order(editor, f"{verb.name} {target}", label)
        else:
            page = "station" if verb is FOLLOW else "with/keep"
            yield from _opening(editor, label, f"{page}/{target}")


def _stations(editor: DraftEditor, leader: str) -> Iterator[Offer]:
    yield from _order(editor, f"follow {leader}", f"Follow {leader} astern")
    for station in STATIONS:
        yield from _order(editor, str(Clause(FOLLOW, target=leader, station=station)))
    yield from _opening(editor, f"Follow {leader} at a gap…", f"gap/{leader}", "Hull to hull")


def _gaps(editor: DraftEditor, leader: str, which: str = "") -> Iterator[Offer]:
    """A station, and then a gap. The station goes by its number, as a page's name must be short."""
    stations = ("", *STATIONS)
    if which:
        for gap in _GAPS:
            clause = Clause(FOLLOW, target=leader, station=stations[int(which)], gap=gap)
            yield from _order(editor, str(clause))
    else:
        for n, station in enumerate(stations):
            yield from _opening(editor, f"{capital(station or 'astern')}…", f"gap/{leader}/{n}")


def _steps(editor: DraftEditor, subject: str) -> Iterator[Offer]:
    """The orders that are most wanted in a plan, and first those against its condition's ship."""
    if subject == ENEMY:
        yield from at_that_enemy(editor, "first")
    else:
        named = [pair for pair in editor.others(friends=False) if pair[1].code == subject]
        for ship, enemy in named or _nearest(editor)[:2]:
            yield from _aimed(editor, editor.menus.headline, ship, enemy)
    for wording in ("attack nearest", "hold", "withdraw"):
        yield from _order(editor, wording)
    yield from _opening(editor, "Ahead, back or turn…", "move", "A plotted move, for one turn")
    yield from _opening(editor, "Make for a point…", "with/to")
    yield from _opening(editor, "Any enemy…", "enemies")
    yield from _opening(editor, "A friend…", "friends")
    yield from _opening(editor, "Shooting…", "shoot")
    yield from _worked_out(editor)


def _moves(editor: DraftEditor, verb: Verb | None) -> Iterator[Offer]:
    """Plotted moves that take one press: a run, a turn, or a turn and a full run."""
    if not verb:
        for leg in (each for each in editor.language.verbs if each.leg and each.takes):
            yield from _opening(editor, f"{capital(leg.name)}…", f"move/{leg.name}")
        return
    for amount in _ANGLES if verb.takes == ("angle",) else _DISTANCES:
        yield from _order(editor, f"{verb.name} {amount}")
        if verb.takes == ("angle",):
            yield from _order(editor, f"{verb.name} {amount}, ahead full")


def _additions(editor: DraftEditor, how: str, page: str) -> Iterator[Offer]:
    """Any list of orders, with each added to the plan instead of replacing it."""
    if not possible(editor, f"plan={how}{ADDING}hold"):
        return
    listed = _steps(editor, subject_of(how)) if page == "step" else _offers(editor, page)
    for label, choice, note in listed:
        label, (word, _, detail) = label.removeprefix("✓ "), choice.partition("=")
        if choice.startswith(OPEN):
            if fits(editor, inner := f"{how}{ADDING}{detail}"):
                yield from _opening(editor, label, inner, note)
        elif word == "do" and possible(editor, added := f"plan={how}{ADDING}{detail}"):
            yield Offer(label, added, note)


def _opening(editor: DraftEditor, label: str, page: str, note: str = "") -> Iterator[Offer]:
    if next(_offers(editor, page), None):
        yield Offer(label, OPEN + page, note)


def _order(
    editor: DraftEditor, wording: str, label: str = "", note: str = "", including: str = ""
) -> Iterator[Offer]:
    if not (text := editor.tried(wording, including)):
        return
    given = editor.meaning(text).all()
    ships = list(dict.fromkeys(order.ship for order in given))
    in_force = (editor.orders.get(order.ship, order.verb.kind) for order in given)
    same = all(old and old.clauses == new.clauses for old, new in zip(in_force, given, strict=True))
    only = f"{spanned(ships)} only · " if len(ships) < len(editor.ships) else ""
    if editor.sampled:
        same, only = False, ""
    label, note = label or capital(wording), note or capital(given[0].read_back())
    note = only if note == label else only + note
    yield Offer(f"✓ {label}" if same else label, f"do={wording}", note)


def _plain(editor: DraftEditor, verbs: Iterable[Verb]) -> Iterator[Offer]:
    """The orders that need nothing more said."""
    for verb in verbs:
        if not verb.takes or verb.anyone:
            yield from _order(editor, verb.name)


def _nearest(editor: DraftEditor) -> list[tuple[Ship, Ship]]:
    pairs = editor.others(friends=False)
    return [p for p in pairs if p[1].in_play and editor.menus.worth_attacking(p[1].code)][:_NEAREST]


def _aimed(editor: DraftEditor, verbs: Iterable[Verb], ship: Ship, other: Ship) -> Iterator[Offer]:
    gap = editor.ruleset.distance(ship.range_to(other))
    for verb in verbs:
        label = f"{capital(verb.name)} {other.code} {other.name}"
        if verb.takes[0] == "count":
            label = f"{capital(verb.name)} to {other.code} {other.name}…"
            yield from _opening(editor, label, f"with/{verb.name}/{other.code}")
        elif verb is KEEP:
            label = f"Keep off {other.code} {other.name}…"
            yield from _opening(editor, label, f"with/{verb.name}/{other.code}")
        elif text := editor.tried(wording := f"{verb.name} {other.code}", ship.code):
            # The odds are those of the nearest ship that can do it.
            able = (editor.table.ships[order.ship] for order in editor.meaning(text).all())
            doer = min(able, key=other.range_to)
            odds = editor.menus.odds(doer.code, verb, other.code)
            note = capital(odds)
            if odds and len(editor.ships) > 1:
                note = f"{doer.code}: {note}"
            yield from _order(editor, wording, f"{label} · {gap}", note, ship.code)


def _targets(editor: DraftEditor, friends: bool) -> Iterator[Offer]:
    for ship, other in editor.others(friends):
        verbs = _naming(editor, other)
        if any(editor.tried(_least(verb, other), ship.code) for verb in verbs):
            state = editor.ruleset.condition(editor.view, other.code)
            label = f"{other.code} {other.name} · {sighting(editor.ruleset, ship, other)}"
            yield Offer(label, f"{OPEN}ship/{other.code}", capital(state))


def _least(verb: Verb, other: Ship) -> str:
    return str(Clause(verb, 1 if verb.takes[1:] else None, other.code))


def _naming(editor: DraftEditor, other: Ship) -> list[Verb]:
    role = "friend" if other.side == editor.view.side else "enemy"
    prize = other.fate == "taken"
    verbs = [
        verb for verb in editor.language.verbs if role in verb.takes or (prize and verb.prizes)
    ]
    return sorted(verbs, key=lambda verb: verb not in editor.menus.headline)


def _about_ship(editor: DraftEditor, code: str) -> Iterator[Offer]:
    for ship, other in (*editor.others(friends=False), *editor.others(friends=True)):
        if other.code == code:
            verbs = _naming(editor, other)
            yield from _aimed(editor, (each for each in verbs if each is not FOLLOW), ship, other)
            for verb in (each for each in verbs if each in editor.language.astern):
                yield from _order(editor, str(Clause(verb, target=code, astern=True)))
            if FOLLOW in verbs:
                yield from _stations(editor, code)
            elif other.side != ship.side and EVADE in editor.language.verbs:
                yield from _order(editor, f"evade {code}")


def _shooting(editor: DraftEditor) -> Iterator[Offer]:
    verbs = [verb for verb in editor.language.verbs if _shoots(verb)]
    yield from _plain(editor, verbs)
    for ship, enemy in _nearest(editor):
        yield from _aimed(editor, [verb for verb in verbs if verb.takes], ship, enemy)


def _legs(editor: DraftEditor) -> Iterator[Offer]:
    for verb in editor.language.verbs:
        trials = _TRIALS.get(verb.takes, ()) if verb.leg else ()
        if any(possible(editor, f"leg={verb.name} {amount}") for amount in trials):
            yield Offer(f"{capital(verb.name)}…", f"{OPEN}with/{verb.name}")
        elif verb.leg and not verb.takes and possible(editor, f"leg={verb.name}"):
            yield Offer(capital(verb.name), f"leg={verb.name}", capital(verb.says))


def _amounts(editor: DraftEditor, verb: Verb, detail: str) -> Iterator[Offer]:
    if verb.leg:
        for amount in _ANGLES if verb.takes == ("angle",) else _DISTANCES:
            if possible(editor, choice := f"leg={verb.name} {amount}"):
                yield Offer(capital(f"{verb.name} {amount}"), choice)
    elif verb.takes == ("point",):
        yield from _points(editor, verb, detail)
    elif verb is KEEP:
        for distance in RANGES:
            yield from _order(editor, str(Clause(verb, distance, detail)))
        for distance in RANGES[1::2]:
            yield from _order(editor, str(Clause(verb, distance, detail, least=True)))
    elif verb.takes in (("angle",), ("heading",)):
        for heading in HEADINGS:
            yield from _order(editor, f"{verb.name} {heading}", note=compass_point(heading))
    else:
        counts = (str(Clause(verb, n, detail or None)) for n in range(1, _MOST_CREW + 1))
        for wording in takewhile(editor.tried, counts):
            yield from _order(editor, wording)


def _points(editor: DraftEditor, verb: Verb, east: str) -> Iterator[Offer]:
    """First how far east, and then how far north."""
    here = Clause(verb, point=editor.table.ships[editor.ships[0]].pose.point)
    if not editor.tried(str(here)):
        return
    low, high = editor.menus.waters()[bool(east) :: 2]
    step = math.ceil((high - low) / _GRID_LINES)
    for line in range(math.floor(low / step + 1) * step, math.ceil(high), step):
        if east:
            yield from _order(editor, f"{verb.name} {east},{line}", f"{east} east, {line} north")
        else:
            yield from _opening(editor, f"{line} east…", f"with/{verb.name}/{line}")


def _is_standing(verb: Verb) -> bool:
    return verb.kind.startswith("standing")


def _shoots(verb: Verb) -> bool:
    return verb.kind.startswith(SHOOT)

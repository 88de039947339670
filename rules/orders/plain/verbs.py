"""Settle which of a game's verbs each step stands for."""

import re
from dataclasses import replace

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.language import SHOOT, Language
from rules.orders.order import Verb
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import END, Piece, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.sea.geometry import turn_between

# Keys of words.toml.
CLOSING = "close with / attack"
LAYING_ALONGSIDE = "board / attack"
RETIRING = ("withdraw", "disengage / evade / withdraw", "evade", "away / evade")
CHASING, OUTFLANKING = "chase / attack", "outflank / attack"
HELPING = ("support", "help", "assist", "aid", "cover")
_JOINING = ("rejoin", "form", "fall", "slot", "tuck", "line")
GOING_ON = ("continu", "carr", "keep")
CONTACT = ("attack", "ram", "board", "swipe", "swipe / fire")
FORMING = ("line", "column")
# What a loose verb comes to when it is aimed at a part of a ship.
_AIMED = {
    "oars": {"fire": "fire low", "attack": "swipe", "ram": "swipe"},
    "high": {"fire": "fire high", "attack": "fire high"},
    "low": {"fire": "fire low", "attack": "fire low"},
}
# Here "fire" is what she does, and not what the arrows carry.
_PLAIN_ARROWS = re.compile(r"(?:fires|firing|fire \w+) (?:\w+ )?arrows")
# With nowhere to go, these are no words of the helm.
_ALONE = {"pass": "hold", "passes": "hold", "run": "withdraw", "runs": "withdraw"}
# In degrees: a heading this near to that of her own edge is the way home.
_HOMEWARD = 45


def verb_for(step: Step, language: Language) -> Verb | None:
    return named(language, *step.value("act").split(" / ")) if step.has("act") else None


def shoots(verb: Verb | None) -> bool:
    return verb is not None and (verb.kind.startswith(SHOOT) or verb.name.endswith("fire"))


def settled(step: Step, language: Language, sight: Sight) -> Step:
    """The step with the verb that its words come to together, or with none if it is a leg."""
    flees = step.text("go").startswith(("run", "row")) or step.value("way") == "back"
    edge = step.text("compass").endswith("edge") or step.value("compass") == "homeward"
    if flees and edge and not step.has("number"):
        # "Run for the west edge" is to withdraw, if that is her own.
        step = as_verb(step, "withdraw")
    step = _with_verb(step, language, sight) if step.has("act") else _without_verb(step, language)
    if not step.has("act"):
        return step
    if step.has("battery") and step.value("act") in ("fire high", "fire low"):
        aim = replace(step.slots["act"], kind="part", value=step.value("act").split()[1])
        step = as_verb(replace(step, slots=step.slots | {"part": aim}), "fire")
    if step.has("battery") and step.value("act").endswith("fire"):
        step = as_verb(step, f"fire {step.value('battery')} guns / fire", without="battery")
    if (verb := verb_for(step, language)) is None:
        if step.value("act") not in FORMING or step.denied:
            raise Illegal(f"This game has no such order as {step.slots['act'].quoted}.")
        if step.value("act") == "column" and step.value("target") == "friend":
            return settled(as_verb(step, "follow", without="part"), language, sight)
        return step
    aimed = _AIMED.get(step.value("part"), {}).get(verb.name)
    if verb.name == "attack" and step.text("part").endswith("midships") and named(language, "ram"):
        return as_verb(step, "ram")
    if step.text("act").startswith("aim") and not step.has("target"):
        aimed = f"aim {step.value('part')}" if step.has("part") else None
    return as_verb(step, aimed, without="part") if aimed and named(language, aimed) else step


def _with_verb(step: Step, language: Language, sight: Sight) -> Step:
    act, friend = step.value("act"), step.value("target") == "friend"
    ranged = step.has("number") and (step.has("target") or step.relation == "range")
    if ranged and act in ("hold", "keep", "follow", CLOSING, *RETIRING) and not _is_placed(step):
        toward = act == CLOSING and step.relation == "to" and step.has("target")
        toward |= act == "withdraw"
        if step.value("part") == "stern" and step.has("target"):
            # "Stop 3 inches off her stern".
            return as_verb(step, "follow", without="part")
        if not toward and not friend:
            return as_verb(step, "keep")
    if step.text("act") in ("stay behind", "stays behind") and step.only("act"):
        return as_verb(step, "hold")
    if act in ("hold", "keep", "follow") and friend and _is_off_her_track(step):
        # No order keeps her on another's quarter, but she can go there.
        joins = step.text("act").startswith(_JOINING) or (
            step.text("act").startswith("take") and step.value("part") == "stern"
        )
        return as_verb(step, "alongside / follow" if joins else "abreast / follow")
    if act in ("hold", "keep") and (friend or step.value("part") == "stern"):
        return as_verb(step, "follow", without="part")
    if _PLAIN_ARROWS.fullmatch(step.text("act")):
        return as_verb(step, "fire")
    if step.text("act") == "bolts" and step.only("act"):
        return as_verb(step, "withdraw")
    if step.text("act").startswith("charg") and not step.has("target"):
        return as_verb(step, "attack")
    if act == "line" and friend and step.value("part") == "stern":
        return as_verb(step, "follow", without="part")
    if act in ("aim high", "aim low") and step.has("target"):
        return as_verb(step, act.replace("aim", "fire"))
    if act == "follow" and step.text("act") in ("line up on", "lines up on") and friend:
        return as_verb(step, "line")
    if act == "follow" and step.text("act").startswith("line") and not friend:
        # To "line up on" an enemy.
        return as_verb(step, "face") if step.text("act").endswith("on") else step
    if act == "lash" and step.has("target") and not friend:
        return as_verb(step, "grapple")
    if act == "lower mast" and not named(language, act) and named(language, "set sail", "sail"):
        return _in_place_of_verb(step, "aside", "unasked")
    if step.text("act") == "ready about" and not named(language, act):
        return _in_place_of_verb(step, "aside", "steady")
    if act == "grapple" and not named(language, act):
        return as_verb(step, "board")
    if step.text("act").startswith("cast off") and step.has("target") and not friend:
        return as_verb(step, "cut")
    if act in RETIRING and friend and step.relation != "from":
        return as_verb(step, "follow")
    if act in ("hold", "keep") and step.relation == "from":
        return as_verb(step, "evade")
    if act in ("hold", *RETIRING) and step.has("point"):
        return as_verb(step, "to")
    if act in RETIRING and step.has("compass"):
        off = turn_between(sight.heading(step.value("compass")), sight.home)
        if act == "withdraw" and abs(off) < _HOMEWARD and not step.has("number"):
            return replace(as_verb(step, act, without="compass"), word="home")
        return _in_place_of_verb(step, "go", "any", without=("target",))
    if act in RETIRING and step.has("number"):
        return _in_place_of_verb(step, "way", "back")
    if act in RETIRING and step.has("target") and named(language, "evade"):
        if step.text("act") in ("leave", "leaves"):
            raise Ambiguous(f"Say what she is to do instead, if she is to {step.text('act')} her.")
        # To flee from one ship is not to leave the battle.
        if verb_for(step, language) is named(language, "back"):
            return replace(step, relation="from")
        return _fleeing(step) if act in ("withdraw", "away / evade") else as_verb(step, "evade")
    if act == "away / evade":
        return _fleeing(step)
    if act == CLOSING and friend and step.relation == "range":
        # "Keep within 2 of A5".
        return as_verb(step, "follow")
    if act == CLOSING and step.has("point") and not step.has("number"):
        return as_verb(step, "to")
    if act == CLOSING and step.has("number", "point") and not step.has("part"):
        return replace(_in_place_of_verb(step, "go", "any"), relation="to")
    if act == CLOSING and friend:
        return as_verb(step, "alongside / follow")
    return step


def _is_off_her_track(step: Step) -> bool:
    """Abeam of a ship, ahead of her or on one quarter."""
    return step.value("part") in ("side", "bow") or bool(step.slots.get("part", END).scale)


def _is_placed(step: Step) -> bool:
    return step.value("target") == "friend" and _is_off_her_track(step)


def _fleeing(step: Step) -> Step:
    """Out of danger, an evading ship holds. One that is sent away goes on."""
    return as_verb(replace(step, slots=step.slots | {"far": step.first}), "evade")


def _without_verb(step: Step, language: Language) -> Step:
    if step.value("aside") in ("unasked", "formation") and step.only("target", "part", *MARKS):
        # "Repair the rigging", and "defend against B2".
        return replace(step, slots=slots_but(step, "part", "target"))
    if step.text("turn").startswith("come") and step.has("target") and step.word != "toward":
        # "Come up on A5's left".
        step = replace(step, slots=slots_but(step, "turn") | {"go": step.slots["turn"]})
    beam = step.has("side") and step.has("target") and step.only("side", "target", "part")
    if beam and named(language, "fire port broadside"):
        # "Starboard at B2".
        battery = replace(step.slots["side"], kind="battery")
        step = replace(step, slots=slots_but(step, "side") | {"battery": battery})
    aimed = step.value("part") == "low" and step.value("target") == "her"
    if step.has("battery") or aimed:
        return as_verb(step, "fire")
    if step.text("part") in ("high", "low") and step.only("part", "go"):
        return as_verb(step, f"aim {step.value('part')}", without="part")
    if step.value("number") == "crew" and step.value("target") == "friend":
        return as_verb(step, "transfer")
    hostile = step.has("target") and step.value("target") != "friend" and step.relation != "from"
    if hostile and step.value("part") == "bow" and step.slots.keys() == {"turn", "target", "part"}:
        step = replace(step, slots=slots_but(step, "part"))
    if hostile and step.faces and not step.has("compass"):
        return as_verb(step, "face")
    if step.only("go", *MARKS) and (alone := _ALONE.get(step.text("go"))):
        return as_verb(step, alone)
    if hostile and step.relation == "range" and step.only("go", "way", "number", "target"):
        # In "advance to within 2 of B2", the number is no run.
        return as_verb(step, "keep") if step.value("way") != "back" else step
    if step.relation == "from" and step.slots.keys() == {"number", "target"}:
        ranged_first = step.first.kind == "number"
        return as_verb(step, "keep") if ranged_first else step
    flees = (
        step.has("target") and step.only("go", "target", "pace", "way") and step.relation == "from"
    )
    flees &= step.value("pace") in ("", "full") and step.text("way")[:4] in ("", "fall", "pull")
    if flees and step.value("target") != "friend":
        return _fleeing(step) if step.word in ("from", "away from") else as_verb(step, "evade")
    if step.value("part") == "oars" and not step.has("target"):
        oars = replace(step.slots["part"], kind="go")
        return replace(step, slots=slots_but(step, "part") | {"go": oars})
    rejoins = step.value("way") == "back" and step.relation == "to" and not step.has("number")
    if (step.has("part") or rejoins) and step.value("target") == "friend":
        # "Drop back behind A1".
        step = replace(step, slots=slots_but(step, "way"))
    if step.value("target") == "friend" and step.relation == "range" and not step.turns:
        # "Stick within 2 of A1".
        return as_verb(step, "follow")
    ranged = ["number"] if step.has("part") and step.value("target") == "friend" else []
    if step.has("target") and step.only("go", "target", "part", *MARKS, *ranged):
        if step.value("target") == "friend" and step.relation == "with":
            return as_verb(step, "follow", without="part")
        if step.value("target") == "friend" and (step.has("part") or step.relation == "to"):
            if _is_off_her_track(step):
                return as_verb(step, "alongside / follow")
            stern = step.value("part") == "stern" or step.has("number")
            return as_verb(step, "follow" if stern else "alongside / follow", without="part")
        if step.denied and step.only("target", "not") and step.text("not").startswith("avoid"):
            return as_verb(step, "evade", without="not")
        # "Into B2's flank", "get behind B1" and "on B1".
        bare = step.only("target") and step.relation == "to" and not step.link
        if step.has("part") or bare or (step.relation == "at" and not step.link):
            rounds = step.has("go") and step.value("part") in ("", "stern")
            rounds |= step.text("part") in ("behind", "astern of", "backside", "rear arc")
            rounds |= step.value("part") == "stern" and named(language, "tack") is not None
            rounds |= step.has("go") and step.relation != "at"
            placed = step.value("part") in ("side", "bow") and step.word in ("on", "onto", "")
            placed &= step.text("part") not in ("head on", "bow to bow")
            if placed and not rounds and step.text("part").rstrip("s") != "flank" * (not step.word):
                rounds = True
            return as_verb(step, CLOSING if rounds else "attack")
    if step.slots.keys() == {"turn", "part"} and step.value("part") == "stern" and step.link:
        # "Then turn in on their sterns".
        nearest = replace(step.slots["part"], kind="target", value="nearest")
        return as_verb(replace(step, slots=step.slots | {"target": nearest}), "face", "part")
    about = step.value("angle") == "180" and not step.has("target")
    if (about or step.has("aside")) and not step.has("point"):
        # As in "come about behind them".
        return replace(step, slots=slots_but(step, "part"))
    if step.has("part"):
        raise out_of_place(step.slots["part"])
    goes = step.heads or bool(step.slots.get("point", END).ships)
    paced = step.has("number") or step.value("pace") not in ("", "full")
    if step.has("point") and step.relation != "from" and not paced and goes:
        # In "swing south to 16,8", the point says more.
        return as_verb(step, "to", without="compass")
    return step


def slots_but(step: Step, *kinds: str) -> dict[str, Piece]:
    return {kind: piece for kind, piece in step.slots.items() if kind not in kinds}


def as_verb(step: Step, act: str, without: str = "") -> Step:
    kept = slots_but(step, without, "go", "way", "pace", "turn")
    word = step.slots.get("act") or step.first
    return replace(step, slots=kept | {"act": replace(word, kind="act", value=act)})


def _in_place_of_verb(step: Step, kind: str, value: str, without: tuple[str, ...] = ()) -> Step:
    piece = replace(step.slots["act"], kind=kind, value=value)
    return replace(step, slots=slots_but(step, "act", *without) | {kind: piece})

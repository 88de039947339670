"""Ask, wherever a reading would pass over a word that may matter, or supply one that is not there.

Known words that are misunderstood mostly come apart into stray steps. So a run at full speed, or a
"then", is supplied only where nothing else could be meant.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.orders.errors import Ambiguous
from rules.orders.language import CLEAR, MOVE, Language
from rules.orders.order import Verb
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import Piece, out_of_place
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import CLOSING, GOING_ON, RETIRING, shoots, verb_for
from rules.orders.plans import steers

# These go on until they are replaced, so nothing comes after them unless the player says so.
_ENDLESS = ("follow", "evade", "keep", "withdraw")
_SEQUENCE = ("then", "later")
# Beside another order, only these are sure to be a move.
_GOING = (
    "advanc",
    "ahead",
    "forward",
    "back",
    "astern",
    "revers",
    "mov",
    "row",
    "sail",
    "slow",
    "stand on",
    *GOING_ON,
)
_NEARING = re.compile(r"\b(?:com|get|approach)")
_SHUNNING = ("stay", "keep", "avoid", "giv", "steer", "stand")
_ROUTES = ("wide", "around")
_DIRECTED = ("way", "compass", "target", "point", "side")


def check_passed(steps: Sequence[Step], passed: Sequence[Piece]) -> list[str]:
    """`passed` are the words of the sentence that were taken for filler, but may not be.

    Returns what is to be said of those that no order can carry.
    """
    given = [step for step in steps if not step.denied and not step.only(*MARKS)]
    for word in passed:
        if word.value == "readying":
            for step in [step for step in given if step.first.start > word.start][:1]:
                if not step.has("act", "battery") or step.value("act") in RETIRING:
                    raise Ambiguous("No order only makes ready. Say when, as in “if B1 within 4”.")
        elif word.value in ("where", "flanking"):
            if any(s.denied and s.has("go") and s.slots["go"].end + 1 == word.start for s in steps):
                raise out_of_place(word)
            own = [step for step in given if step.first.start < word.start][-1:]
            directed = any(step.has("act", *_DIRECTED) for step in given)
            measured = [step for step in own if step.only("number")]
            if any(map(_is_aimless, measured if directed else given)):
                raise Ambiguous(f"Say which way {word.quoted} is: ahead, back or a heading.")
        elif word.value == "amending":
            forks = any(step.link in ("or", "else") or step.has("condition") for step in steps)
            forks |= any(step.value("act").startswith("clear") or step.denied for step in steps)
            forks |= any(step.text("act").startswith("leave") for step in steps)
            if given[1:] and word.start > given[0].first.start and not forks:
                raise Ambiguous(f"{word.quoted} may take back an order. Give only what stands.")
        elif word.value == "meanwhile" and _follows_later(steps, word):
            raise Ambiguous("Give this turn's orders first, and then next turn's.")
        elif word.value == "earlier" and given and all(step.only("go") for step in given):
            raise Ambiguous(f"Say what she is to do. A plan goes on {word.quoted} with no order.")
        elif word.value == "afar" and [step.value("act") for step in given] == ["attack"]:
            raise Ambiguous(f"An attack closes with her. For one {word.quoted}, say “fire”.")
    placed = any(step.has("point") or step.text("act") == "close up" for step in steps)
    routes = _ROUTES[: 1 if placed else None]
    told = (word for word in passed if word.value == "flanking" or word.text.casefold() in routes)
    remarks = [
        f"{word.quoted} is taken to be no order." for word in passed if word.value == "remark"
    ]
    return remarks + [f"{word.quoted} is left to her captain." for word in told]


def check_joins(steps: Sequence[Step], language: Language) -> None:
    """Of one ship's steps, with their verbs settled."""
    for one, other in pairwise(steps):
        first, second = verb_for(one, language), verb_for(other, language)
        if shoots(first) and not other.link and other.only("pace", "angle", "go"):
            raise out_of_place(other.first)
        if first and second and _may_be_one(one, first, other, second):
            raise Ambiguous(
                f"That may mean “{first.name}” or “{second.name}”. For both, put "
                f"{'' if other.link == 'and' else '“and” or '}“then” between."
            )
        runs = other.value("act") == "withdraw" and other.text("act").startswith(("run", "leg"))
        runs &= not other.text("act").endswith("away") and other.word != "home"
        if runs and one.value("angle") == "180":
            raise Ambiguous("That may mean “withdraw”, or a turn and a run. Give one of them.")
        if one.value("angle") == "180" and other.text("way").endswith("back"):
            raise Ambiguous(f"After that turn, {other.slots['way'].quoted} may be ahead or astern.")
        legs = not first and not second and one.distance and not other.link
        if legs and other.only("go", "way") and other.has("go", "way"):
            # It would be a second run, at full speed.
            raise out_of_place(other.first)
        stationed = first and first.name in ("follow", "keep") and other.link not in _SEQUENCE
        if stationed and other.faces and not second:
            raise out_of_place(other.slots.get("compass", other.first))
        for run, verb in ((one, second), (other, first)):
            if (
                verb
                and not steers(verb)
                and verb is not CLEAR
                and _is_stray(run, parted=bool(other.link))
            ):
                raise out_of_place(run.first)
    for step in steps:
        if step.value("act") == "attack" and step.relation == "from" and not step.has("part"):
            raise Ambiguous("That may be to “attack” her, or to “evade”. Say which.")
        if step.value("act") in ("ram", "board") and step.word in ("out of", "away from", "off"):
            raise out_of_place(step.slots["act"])
        fights = any(s.value("act") in ("ram", "board", "grapple", "attack") for s in steps)
        if _only_closes(step, language) and not fights:
            raise Ambiguous(f"{step.slots['act'].quoted} may be “attack” or “approach”.")
        if step.has("side") and step.relation == "at" and not step.has("act", "turn", "angle"):
            # "Go right at B2".
            raise Ambiguous(f"{step.slots['side'].quoted} may be a turn, or “straight”.")
        placed = step.value("act") == "keep" and step.has("part")
        if (placed or step.value("act") == CLOSING) and step.value("target") == "either":
            raise Ambiguous(f"{step.slots['target'].quoted} may be ours or theirs. Use a code.")
        verb, whom = verb_for(step, language), step.text("target")
        if verb and _is_voyage(verb) and step.value("target") == "any" and _NEARING.search(whom):
            raise Ambiguous("Say how near, as in “ram the nearest if an enemy is within 4”.")
        bare = step.slots.keys() == {"pace", "target"} or step.value("act") == CLOSING
        if (
            step.relation == "at"
            and bare
            and not steps[1:]
            and not step.text("act").startswith("clos")
        ):
            raise Ambiguous("That may be a move “toward” her, or an “attack”. Say which.")


def _follows_later(steps: Sequence[Step], word: Piece) -> bool:
    """As in "ram next turn, and just shoot for now"."""
    earlier = [step for step in steps if step.first.start < word.start]
    return any(step.link == "later" for step in earlier[:-1])


def _only_closes(step: Step, language: Language) -> bool:
    """Whether "close with" could become only an attack, as the game has no such order."""
    said = step.text("act").startswith("clos") and step.text("act").endswith("with")
    return said and step.value("act").endswith("/ attack") and not named(language, "close with")


def _is_aimless(step: Step) -> bool:
    return step.has("go", "number", "pace") and not step.turns


def _is_voyage(verb: Verb) -> bool:
    return steers(verb) and not verb.leg and verb.name != "hold"


def _may_be_one(one: Step, first: Verb, other: Step, second: Verb) -> bool:
    """Words that run on are more likely one order, misunderstood, than a task and another."""
    if other.link in _SEQUENCE:
        return False
    if first.name == "hold" and one.only("act"):
        goes = _is_voyage(second) and second.name != "face"
        return second.name in ("ram", "attack") if other.link else goes
    if (first.name, second.name) in (("to", "face"), ("face", "hold")):
        return False
    if first.name in ("face", "to") and shoots(second):
        return False
    if not other.link:
        besides = other.text("act").split(" ")[0].endswith("ing") or other.has("battery")
        return _is_voyage(second) or (_is_voyage(first) and not besides)
    if not (_is_voyage(first) and first.kind == second.kind == MOVE):
        return _is_voyage(first) and second.name == "face" and other.link == "comma"
    if second.name in ("hold", "face"):
        return one.has("target") and first.name != "keep"
    if second.name == "keep" and other.text("act").startswith(("stay", "keep")):
        return True
    if second.name == "evade" and other.text("act").startswith(_SHUNNING):
        return True
    return first.name in _ENDLESS and _is_voyage(second)


def _is_stray(step: Step, parted: bool) -> bool:
    """Whether a run of no stated length may be only a manner of speaking: "quick, grapple B2"."""
    if step.has("act", "number", "point", "compass") or step.turns:
        return False
    words = " ".join(step.text(kind) for kind in ("go", "way", "pace")).split()
    if step.has("target") or not parted:
        return not (words[1:] or (parted and words))
    return not (step.has("way", "pace") and words[1:]) and not " ".join(words).startswith(_GOING)

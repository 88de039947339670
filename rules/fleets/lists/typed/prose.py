"""Find the ships in a sentence, and pass over the talk round them."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.lists import lexicon
from rules.fleets.lists.entries import add_details, entries
from rules.fleets.lists.reading import Sum
from rules.fleets.lists.tokens import points_of
from rules.fleets.lists.typed.idioms import rephrase
from rules.fleets.lists.typed.leftovers import (
    pass_over_leftovers,
    pass_over_mentions,
    require_no_strangers,
)
from rules.fleets.lists.typed.masked import (
    CLASS,
    FITTING,
    LONGEST,
    MANY,
    NAME,
    POINTS,
    WORD,
    Masked,
)
from rules.fleets.lists.wanted import Wanted

_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<![^x×]\d\.)(?<!^\d\.)(?<!\b[A-Z]\.)(?<!\b[SM][tr]\.)(?<!\.\.)"
    rf" +(?=[^\Wa-z_]|{FITTING}|{CLASS})"
)
_MUSING = re.compile(
    r"\?|\b(might|could|should|would|may|maybe|thinking|tempted|considering|wondering|next|later"
    r"|eventually|probably|if|not sure)\b",
    re.IGNORECASE,
)
_SURE = re.compile(r"\b(also|plus|forgot)\b", re.IGNORECASE)
_ADDS = re.compile(r"\b(also|plus|too|as well|forgot|edit|add\w*|another|more)\b", re.IGNORECASE)
_KNOWN = rf"\b(?:the|my|those|these|both|that|our) (?:\d+ )?(?:{WORD} )?({CLASS})(?! ?{NAME})"
_WHICH = re.compile(
    r"\b(?P<which>1 of (?:the|my)|the first|the|my|each|every|all(?: the| my)?|both|an?)"
    rf" (?P<kind>{CLASS})",
    re.IGNORECASE,
)
_LEADER = r"flag ?ship|flag|admiral|general|commander"
_DETAIL = re.compile(
    rf"\b(?:{_LEADER})\b|{FITTING}|(?:\d )?(?:extra )?cards?\b|(?<!\S)[+−-]\d\b", re.IGNORECASE
)
_DENIES = re.compile(
    r"\b(no|not|never|without|or|instead|other|another|second|also|plus|add\w*|enemy)\b|n['’]t\b",
    re.IGNORECASE,
)
_SUMS_UP = (
    r"total\w*|comes? (?:to|in at)|came to|makes?|making|that['’]?s|in all|altogether|all told"
)


class Said(NamedTuple):
    """What a line says."""

    ships: list[Wanted]
    # What it gives for the whole fleet.
    sums: list[Sum]
    passed: list[str]
    # Details for ships that are listed elsewhere.
    amends: list[Wanted]
    # Such as “quins” for quinquereme.
    shortened: list[str]


def is_talk(text: str) -> bool:
    """Whether it is a sentence, and no mere entry with a remark after it."""
    head = re.split(r"[(\[]| [-–—] ", text[:LONGEST])[0].removesuffix(" I")
    words = re.findall(WORD, re.sub(r'"[^"]*"|“[^”]*”', "", head))
    return any(map(lexicon.is_speech, words))


def said_in(
    fleet_rules: FleetRules[Any],
    text: str,
    listed: Collection[str] = (),
    told: Collection[str] = (),
) -> Said:
    """`listed` has the classes in the list round this line, and `told` those in earlier prose."""
    if len(text) > LONGEST:
        return Said(entries(fleet_rules, text), [], [], [], [])
    line = Masked(fleet_rules, text)
    ships: list[Wanted] = []
    sums: list[Sum] = []
    amends: list[Wanted] = []
    _pirates_as_people(line)
    known = {*listed, *told, *line.kinds(line.text)}
    line.rewrite(
        rf"\b((?:on|in|aboard) the (?:first )?)({WORD})(?= ?(?:[,;.)]|$))",
        partial(_known, line, known),
    )
    whole = line.text
    for sentence in _sentences(line):
        line.text, earlier = sentence, {*told, *(each.kind for each in ships)}
        chat = sentence != whole or sentence.casefold().startswith("no ")
        chat = chat or sum(map(lexicon.is_narrative, sentence.split())) > 2
        talk = is_talk(sentence) or (chat and not re.search(CLASS, sentence))
        if details := _details_for(line, listed, earlier):
            amends.append(details)
        elif talk and _is_remark(line, listed, earlier):
            sums += _totals(line, whole_fleet=False)
            line.pass_over(sentence)
        else:
            rephrase(line)
            amends += _for_the_fleet(line)
            if amends and not re.search(rf"{CLASS}|{WORD}|\d", line.text):
                continue
            if re.search(CLASS, line.text):
                pass_over_mentions(line, earlier)
                _require_each_once(line, {*listed, *earlier} if not talk else ())
                sums += _totals(line, whole_fleet=talk)
                pass_over_leftovers(line)
            elif talk:
                sums += _totals(line, whole_fleet=True)
                _require_no_ships(line)
                line.pass_over(sentence)
                continue
            ships += entries(fleet_rules, line.shown(line.text).strip())
    for each in ships:
        each.unquoted = each.unquoted or ", ".join(n for n in each.names if n in line.named)
    return Said(ships, sums, line.passed, amends, line.shortened)


def _sentences(line: Masked) -> list[str]:
    """A last clause that goes back to one of its sentence's ships is a sentence by itself."""
    found: list[str] = []
    for sentence in _SENTENCE_END.split(line.text):
        parts = re.fullmatch(
            rf"(.*)(?:[,;] | [-+] | \(| and (?=(?:an? )?{FITTING}))([^,;]*)", sentence
        )
        head, last = parts.groups() if parts else (sentence, "")
        kinds = line.kinds(last)
        back = len(kinds) == 1 and kinds[0] in line.kinds(head)
        found += (
            [head, last] if back and _WHICH.search(last) and _DETAIL.search(last) else [sentence]
        )
    return found


def _pirates_as_people(line: Masked) -> None:
    """As in "The pirates had…": they open a line of other ships, and have no count."""

    def they(found: re.Match[str]) -> str:
        kinds = line.kinds(line.text)
        if kinds[0] != "pirate" or len(kinds) < 2 or "pirate" in kinds[1:]:
            return found[0]
        return line.pass_over(found[0], "they")

    line.rewrite(
        rf"^(?:{WORD} ){{0,6}}{MANY}(?![ :(–—-]*x? ?\d+(?: ?[,;)]| and| [^\w\s] )| and)", they
    )


def _details_for(line: Masked, listed: Collection[str], earlier: Collection[str]) -> Wanted | None:
    """As in "The galleon is my flagship" or "2 cards for the hulk", said of ships in the list."""
    text, ship = line.text, _WHICH.search(line.text)
    if not ship or len(line.kinds(text)) > 1 or _MUSING.search(text) or _DENIES.search(text):
        return None
    kind, which = line.token(ship["kind"]).value, ship["which"].casefold()
    before, after = text[: ship.start()], text[ship.end() :]
    aboard = re.search(r"(?i)\b(on|in|aboard|for|is|to) $", before)
    given = _DETAIL.findall(text)
    rest = re.sub(rf"{POINTS}|\d\d+", "", _DETAIL.sub("", f"{before} {after}"))
    tells = aboard or any(map(lexicon.is_narrative, after.split())) or "carr" in after
    if kind not in {*listed, *earlier} or not (given and tells) or re.search(rf"\d|{NAME}", rest):
        return None
    leads = [each for each in given if re.fullmatch(_LEADER, each, re.IGNORECASE)]
    if which in ("a", "an") and not (leads and aboard):
        return None
    if which in ("a", "an") and kind not in earlier:
        _refuse_again(kind)
    every = which in ("each", "every") or re.match(MANY, ship["kind"])
    details = Wanted(kind, plural=bool(every) and "of" not in which)
    details.count = 1 if which.startswith(("1", "the first")) else None
    for each in given:
        what = "flagship" if each in leads else lexicon.as_detail(line.shown(each))
        add_details(line.fleet_rules, details, what)
    line.pass_over(rest)
    return details


def _known(line: Masked, known: Collection[str], found: re.Match[str]) -> str:
    """The class that a short name such as "the ark" stands for."""
    kind = lexicon.class_meant(line.fleet_rules, found[2], short=True)
    return found[1] + line.kind(kind) if kind in known else found[0]


def _for_the_fleet(line: Masked) -> list[Wanted]:
    """Take out a wizard or cards that are items of the list, and no one ship's."""
    rules, found = line.fleet_rules, []

    def taken(item: re.Match[str]) -> str:
        ships = line.kinds(item.string[: item.start()])
        details = Wanted()
        if item["wizard"] and lexicon.is_wizard(line.token(item["wizard"]).value):
            details.fittings = [line.token(item["wizard"]).value] * int(item["count"] or 1)
        elif not item["wizard"] and "cards" in rules.traits and (item["count"] or not ships):
            details.traits = {"cards": int(item["count"] or item["after"] or 1)}
        last = re.split(CLASS, item.string[: item.start()])[-1]
        # "Greatship, wizard" is hers. So is "3 wolfships, 1 card", which is then a fault.
        hers = ships and not (rules.squadron_size(ships[-1]) and (item["wizard"] or len(ships) > 1))
        if details == Wanted() or hers or re.search(rf"{NAME}|\([^)]*$", last):
            return item[0]
        found.append(details)
        return ""

    # His own name or college, where he has a line to himself.
    his = re.fullmatch(
        rf"(?P<before>(?:[A-Z]\w+ )*)(?P<who>(?:1 ?x? )?{FITTING})"
        rf"(?P<after>[ ,(:–—-]+[A-Z][^\W\d]+(?: [^\W\d]+)*\)?)?(?P<cost>\W*(?:{POINTS}|\d\d+)\W*)?",
        line.text,
    )
    if his and lexicon.is_wizard(line.token(his["who"][-1]).value) and his["before"] != "No ":
        line.pass_over(his["before"] + (his["after"] or ""))
        line.text = his["who"]
    line.rewrite(
        r"(?:^(?:wizards?: ?|magic: ?)?|(?:, ?| )(?:and|plus|with|\+|&) |[,;] ?)"
        r"(?:an? |(?P<count>\d) ?x? )?"
        rf"(?:(?P<wizard>{FITTING})(?: x ?1)?|(?:extra )?cards?\b(?: x ?(?P<after>\d)\b)?)"
        rf"(?:[ (\[:=–—-]*(?:{POINTS}|\d\d+)[)\]]?)?(?= ?(?:[,;.+]|$)| and | plus )",
        taken,
    )
    return found


def _is_remark(line: Masked, listed: Collection[str], earlier: Collection[str]) -> bool:
    """Whether a sentence only talks of ships that are given elsewhere, or that might be."""
    text, kinds = line.text, line.kinds(line.text)
    if _MUSING.search(text) and (listed or (earlier and not kinds)) and not _SURE.search(text):
        return True
    if not kinds or not set(kinds) & {*listed, *earlier}:
        return False
    fresh = re.sub(_KNOWN, "", text, flags=re.IGNORECASE)
    counted = re.search(rf"(?i)(\d ?x?|\ban?|\banother|\bof) ?(?:{WORD} ){{0,2}}{CLASS}", fresh)
    changes = re.search(
        rf"(?i){FITTING}|{NAME}|flagship|admiral|cards?\b|[+-]\d|other|second", text
    )
    if set(kinds) <= {*listed, *earlier} and not (counted or changes):
        _require_no_ships(line)
        return True
    again = [line.token(each).value for each in re.findall(_KNOWN, text, re.IGNORECASE)]
    if set(again) & {*listed, *earlier} or (set(kinds) & set(listed) and not _ADDS.search(text)):
        _refuse_again(next(each for each in [*again, *kinds] if each in listed or each in earlier))
    return False


def _require_each_once(line: Masked, known: Collection[str]) -> None:
    """Refuse "the galleon" where it may be the one that was given before."""
    for found in re.finditer(_KNOWN, line.text, re.IGNORECASE):
        kind, before = line.token(found[1]).value, line.text[: found.start()]
        refers = kind in known and re.search(r"(?i)\b(on|in|aboard|for|to) $", before)
        if refers or kind in line.kinds(before):
            _refuse_again(kind)


def _refuse_again(kind: str) -> None:
    raise Refusal(
        f"It speaks of the {kind} again, which may be the same or more. "
        "Give each ship once, with her details, or put # before a remark."
    )


def _totals(line: Masked, whole_fleet: bool) -> list[Sum]:
    """Take out the figures that are the fleet's, or that have nothing to do with ships."""
    sums: list[Sum] = []

    def points(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()], found.string[found.end() :]
        since = re.split(CLASS, before)[-1]
        leads = since == before and (whole_fleet or re.match(rf"\W*{WORD}", after))
        summed = (
            re.fullmatch(r"[ )x\d]*= ?", since)
            and not re.search(rf"=|{POINTS}", before[: -len(since)])
            and not re.search(CLASS, after)
        )
        closes = (
            summed
            or re.search(rf"(?i)\b(?:{_SUMS_UP})", since)
            or re.match(r"(?i) (?:in all|in total|altogether|all told|exactly|on the nose)", after)
        )
        if not (leads or (closes and (whole_fleet or len(line.kinds(before)) > 1))):
            return found[0]
        if not re.match(r"(?i) (?:left|spare|over|under|short|unspent|to spare)", after):
            sums.append(Sum(points_of(line.token(found[0]))))
        return "the points"

    def ships(found: re.Match[str]) -> str:
        sums.append(Sum(int(found[1]), "ships"))
        return "the ships"

    def bare(found: re.Match[str]) -> str:
        sums.append(Sum(int(found[1])))
        return "that is the total"

    line.rewrite(POINTS, points)
    line.rewrite(r"\b(?:(?:comes?|came) (?:to|in at)|total of) (\d{2,5})\b(?! ships)", bare)
    line.rewrite(
        rf"\b((?:an?|the|this) {WORD}) 1\b(?! ?x? ?{CLASS}| (?:of|squadron|with)\b)",
        lambda found: found[0] if re.search(CLASS, found.string[: found.start()]) else "this game",
    )
    line.rewrite(
        r"\b(\d+) (?:ships|hulls|vessels)(?: in all| in total)?"
        r"(?=(?::| -|,(?<=all,)|, namely) ?\d)",
        ships,
    )
    line.rewrite(r"= ?(\d+) (?:ships|hulls|bases|elements)\W*$", ships)
    if whole_fleet:
        line.rewrite(
            r"\b(\d+)[ -](?:ships?|hulls|vessels)\b(?= in all| in total| total| altogether| fleet"
            r"| ?[:.]| and points| for points|, points|$)",
            ships,
        )
    # Dates, scales and the like.
    line.drop(
        r"\b\d+ ?(?:B\.?C\.?E?|AD)\b|\bAD \d+|\b\d+[:/]\d{3,4}\w*|\b\d+ ?mm\b"
        r"|\b\d+[ -](?:year|month|week|day|hour|game|turn|player|time|round)s?\b"
        r"|\b(?:this|that|turn|round|game|scenario|in|since|of|at) \d+(?=[,.:!?)]|$| I\b)"
        r"|\b\d+(?:st|nd|rd|th)\b(?! squadron)|(?<=[^\W\d] )\d{4}s?\b"
    )
    return sums


def _require_no_ships(line: Masked) -> None:
    """Refuse talk that counts or names what may be a ship, or that changes one."""
    text = re.sub(CLASS, "ships", line.text)
    whole, line.text = line.text, text
    require_no_strangers(line, among_ships=False)
    line.text = whole
    gives = re.search(rf"(?i){FITTING}|\bflagship\b|\bcards?\b|(?<!\S)[+]\d", text)
    gives = gives or re.search(rf"\bship\b.*{NAME}", text)
    if gives and not re.search(r"(?i)\b(no|not|never|none|dont|leaves|left)\b|n['’]t\b", text):
        raise Refusal("It is not clear which ship this is about. Put it beside her class.")

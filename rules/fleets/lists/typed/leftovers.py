"""Pass over the words that the game has no meaning for, and keep them to tell the player.

Any word may be passed over but two sorts: one that stands for a ship of an unknown class, and one
that leaves in doubt which ships, or how many, are in the fleet.
"""

import re

from rules.errors import Refusal
from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.masked import CLASS, FITTING, MANY, NAME, ONE, POINTS, WORD, Masked
from rules.words import clipped

_FILLERS = frozenset(
    {"a", "an", "the", "of", "each", "all", "as", "in", "unit", "units", "with", "w", "and", "plus"}
)
_JOIN = r"[,;:&+(–—]| - |\b(?:and|plus|by)\b"
# Before a ship or her gear, these say that she may not be in the fleet.
_EXCLUDES = re.compile(
    r"\b(no|not|never|\w+n['’]t|dont|didnt|wont|without|or|either|instead|rather|except|minus|less"
    r"|if|unless|against|versus|vs|fac(e|ed|es|ing)|fought|beat|opponents?|enemy|lost|los(e|ing)"
    r"|s[aui]nk|(swap|drop|replac|remov|ditch|trad|prox|skip)\w*|cut|counts|sold|used to"
    r"|left (out|behind|my|the|an?|at)|(I|we) left|maybe|perhaps|possibly|some|several|few|many"
    r"|half|than|(?<!how )(?<!what )about$"
    r"|(?<!built )(?<!based )(?<!red )around$|(?<!ed )up to|per|every)\b",
    re.IGNORECASE,
)
# After one, that there may be more or fewer.
_ALTERS = re.compile(
    r"\b(or|twice|doubled?|the same(?! (colour|paint|box|scheme|as last|list))|except|minus"
    r"|(and|plus) (\w+ )?(more|another|others|spare)|respectively|instead|ended up|in the end"
    r"|but (\w+ )?(went|took|chose|settled|switched|changed)"
    r"|(each|either|both|per) (wing|flank|side|end|line)s?"
    r"|optional|maybe|sunk|lost(?! to\b| against)"
    r"|dropped|removed|cut|(stay\w*|left) (at home|behind|out)|not tak\w+"
    r"|prox\w+ (as|for)|counts? as|standing in)\b",
    re.IGNORECASE,
)
_ANOTHER_PLAYER = re.compile(
    r"\b(?!I\b)(he|they|[A-Z]\w+|my \w+) (ha[sd]|have|took|takes|brought|brings|field\w+|gets|got)"
    r"( an?)?$"
)
_CLAUSE = re.compile(r"[:;,.!]| [-–—] |\b(?=(?:I|we|here|so|but)\b)", re.IGNORECASE)
_SOME_OF_THEM = re.compile(
    r"\b(first|second|third|last|lead\w*|some|most|half|others?|rest|another|but)\b", re.IGNORECASE
)
_LEADER = re.compile(r"\b(admiral|general|commander|(?:war)?boss|flag)\b", re.IGNORECASE)
_EACH_WITH_SHIPS = re.compile(
    rf"(?<={MANY})[ ,(]+(?:(?!and ){WORD},? ){{0,8}}?"
    rf"(each (?:\w+ ){{0,2}}(?:by|with|\w+ing)) (?:(?!and )\w+ )*{CLASS}",
    re.IGNORECASE,
)
_ABOARD = re.compile(
    r"\b(admiral|general|command(er|s|ed|ing)|flag)( \S+){0,3}"
    r" (in|on|aboard|from)( an?| the| his)?$",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    rf"(?<![\w'’/.:#])(?P<count>\d{{1,2}} ?[x×]? ?|an? |squadrons? of )"
    rf"(?=(?P<words>(?:{WORD} ?)+))",
    re.IGNORECASE,
)


def pass_over_leftovers(line: Masked) -> None:
    """Leave a sentence with ships in it as the plain form that `entries` reads."""
    # As in "the pirate fleet", where a class only describes something else.
    bodies = "fleet|list|navy|force|flotilla|player|side|captain|king|chief|crew|heavy|spam"
    if "squadron" not in line.fleet_rules.traits:
        bodies += "|squadron(?= (?:is|was|has|had|consist|compris))"
    line.drop(rf"(?<!\d )(?<!\dx ){ONE}(?=[ -](?:{bodies})\b)")
    if doubt := _EACH_WITH_SHIPS.search(line.text):
        raise Refusal(f"With “{doubt[1]}” in it, I cannot tell how many. Give each total.")
    require_no_strangers(line, among_ships=True)
    line.rewrite(
        r"(?<=[(,] |.\()(?-i:[A-PR-W])\d+(?: ?[-–,] ?(?-i:[A-Z])?\d+)*(?=\))",
        lambda found: line.pass_over(found[0]),
    )
    # As in "The Reik Squadron sailed with", where it counts nothing.
    line.drop(
        rf"(?<=[^\W\d] )(?<!\ba )squadron(?= (?!of|each|named|called)(?-i:[a-z]{{2}}).*{CLASS})"
    )
    word = rf"(?!{_grammar(line)}){WORD}"
    # A figure that no class, fitting or trait is near belongs to the words round it.
    figure = (
        rf"(?<![\w.+#-])\d{{1,3}}(?= (?:of (?:them|which|these|whom)|with|is|are|has|have)\b"
        rf"(?:[ ,]+{word})+ ?(?:[,;.)]|$|\d))"
    )
    start = rf"(?:(?<=[,(–—-])|(?<=[,(–—-] )){figure} {word}|{word}"
    line.rewrite(
        rf"(?<![^\W\d])(?<!['’])(?:{start})(?:[ ,:;/&!?.()–—-]+(?:{word}))*",
        lambda found: _without(line, found),
    )
    line.rewrite(r"(?<=[^\W\d])[?!]+\W*$|, ?\?", "")


def _grammar(line: Masked) -> str:
    """The words that `entries` has a use for, where they stand as it would use them."""
    words = [
        r"(?:flag ?|command |(?<=flag )|(?<=command ))ships?\b",
        r"x(?![^\W\d])|q(?= ?[+−–\d-])",
    ]
    for name, trait in line.fleet_rules.traits.items():
        for each in (name, *trait.also):
            words.append(rf"{re.escape(each.removesuffix('s'))}s?(?![^\W\d])")
    return "|".join(words)


def require_no_strangers(line: Masked, among_ships: bool) -> None:
    """Refuse what is counted or listed as a ship would be, and is of no class in the game."""
    text, rules = line.text, line.fleet_rules
    for found in _COUNTED.finditer(text):
        before, words = text[: found.start()], found["words"]
        after = text[found.end() + len(words) :]
        noun = _noun(re.split(rf"(?i)\b(?:{_grammar(line)})", words)[0])
        describes = re.match(CLASS, after) and words.strip().endswith(noun)
        describes = describes or re.match(rf"(?i){re.escape(noun)} squadrons? of ", words)
        if not noun or describes or lexicon.is_harmless(noun):
            continue
        if re.search(rf"{CLASS}[ :(–—-]*[x×]? ?$", before) and not lexicon.is_plural(noun):
            continue
        # As in "on a table with two islands".
        aside = re.search(r"(?i)\b(for|in|on|at|to|after|over|within|between) $", before) or (
            not among_ships and re.search(r"(?i)\b(with|of|by) $", before)
        )
        if aside and noun.islower() and not lexicon.is_coined(noun):
            continue
        if found["count"].casefold().startswith("a"):
            # "A zeppelin" is counted only where it is an item of the list.
            placed = re.search(
                r"(?i)\b(as|for|in|on|of|at|to|from|like|with|under|is|it['’]?s) $", before
            )
            item = words.strip() == noun or re.match(rf"{re.escape(noun)} (and|plus)\b", words)
            if placed or not (noun[0].isupper() or (among_ships and item)):
                continue
            if re.match(r" ?[:–—-]", after) and not re.search(CLASS, before):
                continue
        rules.class_name(noun)
    for found in re.finditer(WORD, text):
        # As in "2 cogs as transports" and "3 transport cogs".
        role = re.search(r"(?i)\b(as|for|of|the) (\w+ )?$", text[: found.start()])
        role = role or re.match(rf"(?i) (?:{CLASS}|fleet|squadron\W)", text[found.end() :])
        if lexicon.is_strange_vessel(rules, found[0]) and not (role and lexicon.is_role(found[0])):
            rules.class_name(found[0])
    for item in re.split(_JOIN, text, flags=re.IGNORECASE) if among_ships else ():
        # As in "blk ark": a class, cut too short to be read.
        short = re.fullmatch(rf" ?(?:{WORD} )?((?-i:[a-z]){WORD}) ?", item)
        if short and not lexicon.is_side(item) and lexicon.class_meant(rules, short[1], short=True):
            rules.class_name(item.strip())
        # As in "GS" for a greatship.
        initials = re.fullmatch(r" ?([A-Z])((?![AEIOU])[A-Z])s? ?", item)
        if initials and any(
            re.match(".+".join(initials.groups()), e.upper()) for e in rules.classes
        ):
            rules.class_name(item.strip())
        last = re.search(rf"(?:^|\b(?:took|have|bring\w*|the) )({WORD})\W*$", item.strip())
        if (
            last
            and not re.match(_grammar(line), last[1].casefold())
            and _is_uncounted_stranger(last[1], item, text)
        ):
            rules.class_name(last[1])


def _is_uncounted_stranger(word: str, item: str, text: str) -> bool:
    if not _noun(word) or lexicon.is_harmless(word) or re.search(CLASS, item):
        return False
    before, _, after = text.partition(item)
    listed = re.search(r"(?i)(\b(and|plus|by)|[+&])$", before) or re.match(r"(?i)and\b|&", after)
    lone = lexicon.is_plural(word) or re.search(r"(?i)\bby$", before)
    if listed and lone and word[0].isupper():
        return True
    parted = before.endswith((",", ";")) and re.search(CLASS, before)
    between = parted and re.match(rf"[,;] ?(?:\d+ ?x? ?|an? )?{CLASS}", after)
    # As in "bireme; zeppelin" and "a bireme and zeppelin".
    next_entry = re.search(rf"(?i)(?:;|{CLASS} and)$", before) and not re.search(
        r"\([^)]*$", before
    )
    term = before.endswith("+") or after.startswith("+")
    return bool((between or next_entry or term) and word == item.strip()) or (
        lexicon.is_coined(word) and bool(listed or parted)
    )


def _noun(words: str) -> str:
    """The words up to the first that is only talk."""
    taken: list[str] = []
    for word in words.split():
        if word.casefold() in _FILLERS or lexicon.is_narrative(word):
            if taken or not lexicon.is_adjective(word):
                break
        else:
            taken.append(word)
    return " ".join(taken)


def _without(line: Masked, found: re.Match[str]) -> str:
    talk, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    words = re.findall(WORD, talk)
    if all(word.casefold() in _FILLERS for word in words):
        return talk
    follows = bool(re.search(CLASS, before))
    detail = re.match(
        rf"(?i)[ ,(]*(?:\d+ )?(?:{FITTING}|(?:flagship|extra|card|quality)\b)", after
    ) and not re.match(rf"(?i)[ ,]*flagship:? ?{NAME}? ?{CLASS}", after)
    leads = re.match(
        rf"(?i)[ ,(]*(?:\d+ ?x? ?)?(?:squadrons? of )?(?:\d+ )?{NAME}? ?{CLASS}", after
    )
    nearest = _CLAUSE.split(talk)[-1] if (leads or detail) and after[0] != "," else ""
    theirs = follows and leads and _ANOTHER_PLAYER.search(talk)
    if doubt := _EXCLUDES.search(nearest) or theirs or (follows and _ALTERS.search(talk)):
        raise Refusal(
            f"With “{clipped(doubt[0])}” in it, I cannot tell which ships are in the fleet. "
            "List just those."
        )
    # "C2 trireme" and "2 Trireme Argo" may each be one ship, with her number.
    numbered = re.fullmatch(rf"(?!1 )\d+ {ONE} ", before) and talk[0].isupper()
    if numbered or (after[:1].isdigit() and talk[-1].isalpha()):
        return talk
    for word in words:
        lexicon.require_no_slip(line.fleet_rules, word)
    if _is_label(line, talk, before, after):
        return talk
    if re.search(r"(?:^|[^\d.x×+-])\d{1,2} ?x? ?$", before) and not re.search(
        rf"{CLASS}[ :(–—-]*\d+ ?$", before
    ):
        # A count reaches its class over the words that describe it, and over no others.
        if re.match(rf"(?i) (?:{CLASS}|{FITTING}|squadron)", after) and _describes(talk):
            return line.pass_over(talk)
        if not lexicon.is_harmless(_noun(talk) or "?"):
            return talk
    if detail and follows and not _stays_with_her(talk, before, after):
        raise Refusal(
            f"With “{clipped(line.shown(talk))}” in it, I cannot tell which ships have what. "
            "Give each class its own count and fittings."
        )
    # In "hulk, zeppelin x2" the count is not the hulk's.
    if follows and re.match(r" ?[:(]? ?(?>[x×] ?)?\d{1,2}\b(?= ?(?:[,;.)(]|$))", after):
        if noun := _noun(_CLAUSE.split(talk)[-1]):
            line.fleet_rules.class_name(noun)
        raise Refusal(f"I do not know what the figure after “{clipped(words[-1])}” counts.")
    article = " a " if words[-1].casefold() in ("a", "an") else " "
    if re.match(f" {ONE}", after) and _ABOARD.search(talk):
        return line.pass_over(talk, ", flagship: " if follows else "flagship: ")
    if follows and (leader := _LEADER.search(talk)) and "flagship" not in found.string.casefold():
        if re.search(rf"(?i){_JOIN}|\.", talk[: leader.start()].removeprefix("with")):
            raise Refusal(
                f"It is not clear which ship has the {leader[0]}. Write “flagship” after her."
            )
        return line.pass_over(talk, ", flagship, ")
    return line.pass_over(talk, f",{article}" if follows else article)


def _describes(talk: str) -> bool:
    return not re.search(r"(?i)[:;.(]|\b(for|with|in|on|to|plus|by)\b", talk)


def _is_label(line: Masked, talk: str, before: str, after: str) -> bool:
    """Whether they name the ship or the squadron beside them, which `entries` sees to."""
    if not re.fullmatch(r"[A-Z][^,:;!?()]*", talk) or lexicon.is_side(talk):
        return False
    if "squadron" in line.fleet_rules.traits:
        if re.search(r"(?i)squadron:? ?$", before) and not lexicon.has_gear(talk):
            return not lexicon.is_narrative(talk.split()[0])
        if not before.strip() and re.match(r"(?i) squadron ?[:(–—-]", after):
            return True
    named = lexicon.may_be_name(line.fleet_rules, talk)
    opens = re.search(r"(?:^|[,;]) ?$", before) and re.match(rf" ?[:(=–—-] ?{ONE}", after)
    return bool(named and opens)


def _stays_with_her(talk: str, before: str, after: str) -> bool:
    """Whether a detail after these words is for all of the last ships, and for no others."""
    for_the_next = re.match(rf"[^,;]*?\b(?:on|for|to|in|is) (?:{WORD} |\d+ )*{CLASS}", after)
    apart = re.search(r"(?i)\b(I|we|they|all|both|everything)\b", talk)
    several = len(re.findall(CLASS, before)) > 1
    return not (for_the_next or (apart and several) or _SOME_OF_THEM.search(talk))


def pass_over_mentions(line: Masked, known: set[str]) -> None:
    """As in "to guard the hulk" or "I love triremes", of ships that are counted elsewhere."""

    def mention(found: re.Match[str]) -> str:
        others = line.kinds(found.string[: found.start()] + found.string[found.end() :])
        if line.token(found["kind"]).value not in {*known, *others}:
            return found[0]
        if found["word"].casefold() in ("and", "plus", "with", "by"):
            return found[0]
        if not lexicon.is_narrative(found["word"]) and not found["the"]:
            return found[0]
        plural = line.fleet_rules.class_words.is_plural(line.shown(found["kind"]))
        return line.pass_over(found[0], ",") if found["the"] or plural else found[0]

    if not re.search(rf"(?i){FITTING}|flagship|admiral|cards?\b", line.text):
        line.rewrite(
            rf"(?<!\d )\b(?P<word>{WORD}) (?P<the>(?:the|my|those|these) )?(?P<kind>{CLASS})"
            rf"(?! ?(?:[:(x×]|-? ?\d|{NAME}|{POINTS}|squadron))",
            mention,
        )

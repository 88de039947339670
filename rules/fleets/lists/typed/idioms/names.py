"""The ways that people give ships their names."""

import re
from functools import partial

from rules.fleets.lists import lexicon
from rules.fleets.lists.typed.idioms.patterns import (
    AND,
    PROPER,
    SOME,
    after_a_ship,
)
from rules.fleets.lists.typed.masked import (
    CLASS,
    COUNT,
    FITTING,
    MANY,
    NAME,
    ONE,
    Masked,
)


def plain_names(line: Masked) -> None:
    """Words with capitals, beside a class, are her name if they can be nothing else."""

    is_name = partial(_is_name, line)

    def one(found: re.Match[str]) -> str:
        words = found["name"]
        # After a comma, "the Skyhammer" may be the next ship.
        doubtful = "," in found["gap"] and lexicon.is_coined(words)
        plural = "," in found["gap"] and lexicon.is_plural(words) and not lexicon.is_phrase(words)
        several = int(found["count"] or 1) > 1
        if doubtful or plural or several or not is_name(words):
            return found[0]
        return f"{found['ship']} {line.name(words)}{' (' if '(' in found['gap'] else ''}"

    def each(found: re.Match[str]) -> str:
        items = re.findall(rf"({PROPER})( ?\([^()]*\))?", found["names"])
        names = [name for name, _ in items]
        count = int(found["before"] or found["after"] or 0)
        if found["squadron"]:
            count = (count or 1) * line.fleet_rules.squadron_size(line.token(found["kind"]).value)
        elif not count and re.match(MANY, found["kind"]):
            count = len(names)
        # Among enough names for all of them, a word such as "Hope" is one too.
        odd = [name for name in names if not is_name(name)]
        fits = len(odd) == 1 and len(names) == count > 2 and lexicon.is_narrative(odd[0])
        if len(names) > count or count < 2 or (odd and not fits):
            return found[0]
        if any(details for _, details in items):
            kind = line.kind(line.token(found["kind"]).value)
            ships = [f"1x {kind} {line.name(name)}{details}" for name, details in items]
            rest = [f"{count - len(names)}x {kind}"] if count > len(names) else []
            return "; ".join(ships + rest)
        return f"{count}x {found['kind']} {' '.join(map(line.name, names))} ("

    line.rewrite(rf"^({PROPER}(?:{AND}{PROPER})+)(?:,| [–—-]) ({MANY})(?=,|$| ?\()", r"\2: \1")
    line.rewrite(rf"^([^:(]*) \(({MANY})\) ?[:–—-]", r"\1: \2:")
    line.rewrite(rf"^(?:1 )?squadron of ({CLASS})(?= ?[:(–—-] ?{PROPER},)", r"\1 squadron")

    def leading(found: re.Match[str]) -> str:
        if not is_name(found[1]) or lexicon.is_coined(found[1]):
            return found[0]
        return f"{line.name(found[1])} "

    named = rf"{PROPER}(?: ?\((?:flag(?:ship)?|with|{FITTING}|[ ,])+\))?"
    line.rewrite(
        rf"{SOME}(?P<squadron> squadron)?(?: ?[:(–—-] ?|,? (?:named|called) |,? (?-i:the) | )"
        rf"(?P<names>{named}(?:{AND}(?-i:the )?{named})+)",
        each,
    )

    def one_of_them(found: re.Match[str]) -> str:
        count = re.sub(r"\D*(\d+)\D*", r" x\1", found["count"] or "")
        return f"{count} {line.name(found['name'])}" if is_name(found["name"]) else found[0]

    line.rewrite(
        rf"(?<={MANY})(?P<count> ?\(\d+\)| x ?\d+)?[ ,(]+(?:inc(?:l|luding)?\b\.?|among them"
        rf"|1 (?:named|called)) (?:the )?(?P<name>{PROPER})",
        one_of_them,
    )
    line.rewrite(
        rf"\b(?:named|called) (?:the )?({PROPER})(?! ?\d)", lambda found: line.name(found[1])
    )
    line.rewrite(
        rf"(?P<ship>(?:(?P<count>{COUNT}) ?x? ?)?{ONE}(?: flagship)?)"
        rf"(?P<gap>, (?-i:the) | ?[:(–—-] ?(?:(?-i:the) )?| )(?P<name>{PROPER})(?! ?(?:{NAME}|:))",
        one,
    )

    def listed_next(found: re.Match[str]) -> str:
        named = is_name(found[1]) and not lexicon.is_coined(found[1])
        named = named or lexicon.is_monster(found[1])
        return f"; {line.name(found[1])} (" if named else found[0]

    line.rewrite(
        rf"^({PROPER})(?= \({ONE})",
        lambda found: line.name(found[1]) if lexicon.is_monster(found[1]) else found[0],
    )
    line.rewrite(rf"(?<=\))(?:,? and |, )({PROPER}) \((?={ONE})", listed_next)
    line.rewrite(rf"\b(?-i:the) ({PROPER})(?:(?:,| -) ?an? | ?\((?:an? )?)(?={ONE})", leading)
    line.rewrite(
        rf"(?:^|(?<=[,;:] )|(?<=by )|(?<=is ))(?:the )?({NAME}), an? (?={ONE})", _first_name
    )

    # In the entry of one ship, a name that stands by itself is hers wherever it is.
    ships = re.findall(CLASS, line.text)
    several = re.search(
        rf"(?i){NAME}|{MANY}|squadron|x ?[2-9]|(?!1\b)\b\d+ ?x? ?{CLASS}", line.text
    )
    if len(ships) == 1 and not several:
        alone = rf"(?:^|(?<=[,:/|(])|(?<= [–—-])) ?({PROPER})(?= ?(?:[,/|()]|$)| [–—-] )"
        names = [
            found
            for found in re.finditer(alone, line.text)
            if is_name(found[1])
            and not (lexicon.is_harmless(found[1]) or lexicon.is_coined(found[1]))
            and not (lexicon.is_plural(found[1]) and found.start() > line.text.index(ships[0]))
        ]
        if len(names) == 1:
            line.text = line.text.replace(names[0][0], f" {line.name(names[0][1])}", 1)


def plain_later_names(line: Masked) -> None:
    """As in "7 triremes (one is my flagship, the Paralos)": names some way after their class."""

    def named(entry: re.Match[str]) -> str:
        tail = entry["tail"]
        count = int(entry["count"] or 1) if entry["count"] or re.match(ONE, entry["kind"]) else 0
        whole_squadron = re.match(rf"(?i) squadron(?: {NAME})?:", tail)
        if whole_squadron:
            count *= line.fleet_rules.squadron_size(line.token(entry["kind"]).value)
        elif re.search(rf"(?i){NAME}|squadron|^ ?x ?\d", tail):
            return entry[0]
        pattern = (
            r"(?:(?<=[,:(])|(?<= [–—-])|(?<= being)|(?<= and)|(?<= is)|(?<= was)) ?(?P<the>the )?"
            rf"(?P<name>{PROPER})(?= ?(?:[,;.)]|$)| and | with )"
        )
        found = [
            each
            for each in re.finditer(pattern, tail, re.IGNORECASE)
            if _is_name(line, each["name"])
            and not (lexicon.is_harmless(each["name"]) or lexicon.is_coined(each["name"]))
            and (each["the"] or not lexicon.is_plural(each["name"]))
            and "with" not in tail[: each.start()].rpartition(",")[2]
        ]
        sure = len(found) == count or (len(found) < count and all(e["the"] for e in found))
        if not sure or (whole_squadron and len(found) != count):
            return entry[0]
        for each in reversed(found):
            tail = f"{tail[: each.start()]} {line.name(each['name'])}{tail[each.end() :]}"
        return entry[0].removesuffix(entry["tail"]) + tail

    line.rewrite(
        rf"(?<!{NAME} )(?<!of )(?:(?P<count>{COUNT}) ?x? ?)?(?P<kind>{CLASS})"
        rf"(?P<tail>(?:(?!(?:\d+ ?x? ?)?{CLASS})[^;])*)",
        named,
    )


def _is_name(line: Masked, words: str) -> bool:
    grammar = re.search(r"(?i)\b(flag|admiral|command|squadron|card|quality|soldier)", words)
    prose = lexicon.is_narrative(words.split()[0]) and not lexicon.is_phrase(words)
    return lexicon.may_be_name(line.fleet_rules, words) and not (grammar or prose)


def _first_name(found: re.Match[str]) -> str:
    """In `"Argo", a trireme` the name is hers, unless a ship before her may own it."""
    return found[0] if after_a_ship(found) else f"{found[1]} "

"""Parse one pool of dice with its modifiers, such as `10d6 r1 each+1 4+`."""

import re
from dataclasses import replace

from rules.dice.notation.scanner import AT_LEAST, COMPARISON, Scanner
from rules.dice.notation.terms import AVERAGE, EXPLOSIONS, MOST_DICE, MOST_SIDES, Pool, Test
from rules.errors import Refusal
from rules.words import clipped, counted

DIE = re.compile(r"(?:([0-9]+) ?)?d ?([0-9]+|%|av(?![a-z]))")
_FACES = rf"(?:{COMPARISON}|{AT_LEAST}|([0-9]+)(?:s(?![a-z]))?)"
_REROLL = re.compile(rf"(re-?roll|rr|ro|r) ?(?:{_FACES}|(misses|fails|failures))")
_SORT = re.compile(r"(?:sort(?:ed)?|s([ad])?)(?![a-z0-9])")
_UNTIL_CLEAR = re.compile("until clear")
# Faces must touch the "!", so that in "10d6! 4+" the 4+ is the target.
_EXPLODE = re.compile(rf"(!!|!|explod(?:ing|e)(?: on)?(?: (?=[0-9<>=]))?){_FACES}?")
_KEEP = re.compile(
    r"(?:(k)([hl]?)|(d)([hl]))(?![a-z])([0-9]*)"
    r"|(keep|drop) (?:the )?(?:([0-9]+) )?(highest|lowest)(?: ([0-9]+)(?![0-9]| ?[-+]$))?"
)
_EACH = re.compile(r"each ?([-+]) ?([0-9]+)|([-+]) ?([0-9]+) ?each(?![-+])")
# A modifier before a target is on each die, as wargames write it.
_BEFORE_TARGET = re.compile(r"([-+]) ?([0-9]+)(?= ?[<>]?=| [0-9]+ ?[-+](?![0-9(])| (?:to )?hits? )")
_HIT = re.compile(r"(?:to )?hits?(?: on)?")
_ON = re.compile(r"on(?= )")
_COMMA = re.compile(r",(?= |[a-z])")
_COMMA_THEN_WORD = re.compile(r",(?= ?[a-z])")
_WHOLE = r"([0-9]+)(?![0-9]| ?d ?[0-9%])s?(?![a-z])"
# More faces after a first: "1-2", "1, 2 and 3", "5/6". A "2+" would be a target.
_THROUGH = re.compile(rf"(?:-| - | to ){_WHOLE}")
_ALSO = re.compile(rf"(?: ?[,/&] ?|,? and |,? or ){_WHOLE}(?! ?[-+](?! ?[0-9]))")
_PLUS = re.compile(rf"\+{_WHOLE}")
_TARGET_LATER = re.compile(rf" ?(?:{COMPARISON}|{AT_LEAST}|(?:to )?hit|on )")
# Most rolls end so, and need none of the patterns above tried.
_ONLY_ARITHMETIC = re.compile(r"(?:[-+*/][0-9]+(?:d[0-9]+)?|\))*$")
_FIRST_FACE = re.compile(r"([0-9]+)(?=-[0-9])")


def read_pool(scanner: Scanner, die: re.Match[str]) -> Pool:
    count = int(die[1] or 1)
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"{'Too many' if count else 'No'} dice: roll 1 to {MOST_DICE:,} at once.")
    return _described(scanner, _plain(count, die))


def read_counted_die(scanner: Scanner, die: re.Match[str]) -> Pool:
    """The die of `(d3)d6`. It is read as a pair, since whatever is doubtful of several is of it."""
    pool = _described(scanner, _plain(2, die))
    if pool.drops:
        raise Refusal("Keeping or dropping is not supported when the number of dice is rolled.")
    return replace(pool, count=1)


def read_step_die(scanner: Scanner, name: str, like: Pool) -> Pool:
    """With no die of its own, the step rolls one `like` that pool's."""
    if die := scanner.take(DIE):
        if die[1]:
            raise Refusal(f"After “{name}” the dice are counted for you: write d{die[2]}.")
        like = _plain(1, die)
    pool = _described(scanner, Pool(1, like.sides, average=like.average))
    if not pool.target:
        raise scanner.puzzled("a target such as 5+")
    if name == "save" and pool.explode and not pool.compound:
        raise Refusal("A save cannot explode into more dice.")
    return pool


def _plain(count: int, die: re.Match[str]) -> Pool:
    if die[2] == "av":
        return Pool(count, max(AVERAGE), average=True)
    sides = 100 if die[2] == "%" else int(die[2])
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"{'Too many' if sides else 'No'} sides: a die has 1 to {MOST_SIDES:,}.")
    return Pool(count, sides)


def _described(scanner: Scanner, pool: Pool) -> Pool:
    said: set[str] = set()
    while not scanner.sees(_ONLY_ARITHMETIC):
        before = scanner.at
        scanner.take(_COMMA_THEN_WORD if pool.target else _COMMA)
        if not (part := _read_part(scanner, pool)):
            scanner.at = before
            break
        if part in said:
            raise Refusal(f"Those dice are given {part} twice.")
        said.add(part)
    if said:
        _check(pool)
    return pool


def _read_part(scanner: Scanner, pool: Pool) -> str | None:
    """Change the pool by the next thing said of it, and name that thing."""
    if found := scanner.take(_REROLL):
        pool.reroll = _faces(scanner, pool, found) or "misses"
        pool.until_clear = bool(scanner.take(_UNTIL_CLEAR)) or found[1] == "rr"
        return "a reroll"
    if found := scanner.take(_EXPLODE):
        if found[1].endswith(("e ", "g ")) and not found[6] and not pool.target:
            raise Refusal(
                f"“{found[0]}” could mean two things. Write !5+ to explode on 5 or more, "
                "or ! 5+ to explode on the top face and hit on 5 or more."
            )
        pool.explode = _faces(scanner, pool, found) or Test("=", pool.sides)
        pool.compound = found[1] == "!!"
        return "an explosion"
    if found := scanner.take(_KEEP):
        return _keep(pool, found)
    if found := scanner.take(_EACH) or (None if pool.target else scanner.take(_BEFORE_TARGET)):
        pool.each = scanner.number("".join(filter(None, found.groups())))
        if found.re is _BEFORE_TARGET:
            _require_one_meaning(scanner, pool)
        return "a modifier"
    before = scanner.at
    if not pool.target and not scanner.take(_HIT):
        scanner.take(_ON)
    if target := _target(scanner, pool):
        pool.target = target
        return "a target"
    scanner.at = before
    if found := scanner.take(_SORT):
        pool.order = -1 if found[1] == "d" else 1
        return "an order"
    return None


def _target(scanner: Scanner, pool: Pool) -> Test | None:
    if found := scanner.take(_FIRST_FACE):
        return _run(scanner, pool, int(found[1]))
    target = scanner.target()
    if target and target.sign == "=" and _ends_run(scanner, pool, target.number):
        return _run(scanner, pool, target.number)
    return target


def _require_one_meaning(scanner: Scanner, pool: Pool) -> None:
    """Nobody asks each d6 for a 7: "2d6+1>=7" is more likely a test of the total."""
    before = scanner.at
    target, scanner.at = scanner.target(), before
    if target and target.number > pool.sides and pool.kept > 1 and not pool.compound:
        kept = f"k{'h' if pool.drop_low else 'l'}{pool.kept}" if pool.drops else ""
        dice = f"{pool.count}{pool.die}{kept}"
        test = f"{target.sign}{target.number}"
        raise Refusal(
            f"To test the total, write ({dice}{pool.each:+}){test}. "
            f"To test each die, write {dice} each{pool.each:+}{test}."
        )


def _faces(scanner: Scanner, pool: Pool, found: re.Match[str]) -> Test | None:
    """The faces that are rerolled or explode."""
    if not found[6]:
        digits = found[3] or found[4]
        return scanner.test(found[2] or found[5], digits) if digits else None
    word, face = found[1], scanner.number(found[6])
    short = len(word) <= 2
    spaced = found.string[found.start() - 1] == " "
    several = _run_ahead(scanner, face)
    if word == "r" and spaced and 1 < face < pool.sides and not several:
        raise Refusal(
            f"Dice bots differ over “{found[0]}”. Write r<={face} for {face} or less, "
            f"or r={face} for that face alone."
        )
    if not short and (plus := scanner.sees(_PLUS)) and int(plus[1]) == face + 1:
        raise Refusal(f"For both faces, write {face}-{face + 1}. To add, put a space before the +.")
    if not several:
        return Test("=", face)
    # With no spaces, "2d6r1-2" may be a sum less 2, and only "3d6!5-6" makes no sense as one.
    if not short or spaced or pool.target or ("!" in word and _ends_run(scanner, pool, face)):
        return _run(scanner, pool, face)
    more = scanner.sees(_THROUGH)
    if more and _TARGET_LATER.match(found.string, more.end()):
        raise Refusal(
            f"“{found[0]}{more[0]}” could mean two things. Write {word}<={more[1]} for "
            f"those faces, or {found[0]} each-{more[1]} to change each die."
        )
    if more and face == 1 and 1 < int(more[1]) < pool.sides and " " not in more[0]:
        raise Refusal(
            f"“{found[0]}{more[0]}” could mean two things. Write {word}<={more[1]} for "
            f"those faces, or {word}=1-{more[1]} to take {more[1]} off the total."
        )
    return Test("=", face)


def _run_ahead(scanner: Scanner, face: int) -> bool:
    """Whether more faces follow this one. In "reroll 1s - 2" and "!6-1", none does."""
    if more := scanner.sees(_THROUGH):
        subtracts = scanner.after("s") and "-" in more[0] and not more[0].endswith("s")
        return int(more[1]) > face and not subtracts
    return scanner.sees(_ALSO) is not None


def _ends_run(scanner: Scanner, pool: Pool, face: int) -> bool:
    more = scanner.sees(_THROUGH) or scanner.sees(_ALSO)
    return more is not None and face < int(more[1]) == pool.sides


def _run(scanner: Scanner, pool: Pool, first: int) -> Test:
    """Several faces, as one comparison."""
    low = high = first
    if more := scanner.sees(_THROUGH):
        scanner.at, high = more.end(), int(more[1])
    else:
        faces = {first}
        while more := scanner.sees(_ALSO):
            scanner.at = more.end()
            faces.add(int(more[1]))
        low, high = min(faces), max(faces)
        if len(faces) <= high - low:
            raise Refusal("Those faces must be next to each other, as in 1-2 or 5-6.")
    if not 1 <= low < high <= pool.sides:
        raise Refusal(f"{clipped(f'{low}-{high}')} is no range of a d{pool.sides}'s faces.")
    if low > 1 and high < pool.sides:
        raise Refusal(f"A range of faces must begin at 1 or end at {pool.sides}.")
    return Test("<=", high) if low == 1 else Test(">=", low)


def _keep(pool: Pool, found: re.Match[str]) -> str:
    if found[7] and found[9]:
        raise Refusal(f"Give one number after “{found[6]}”.")
    keeps = (found[1] or found[3] or found[6])[0] == "k"
    highest = (found[2] or found[4] or found[8] or "h")[0] == "h"
    number = int(found[5] or found[7] or found[9] or 1)
    dropped = pool.count - number if keeps else number
    if keeps == highest:
        pool.drop_low = dropped
    else:
        pool.drop_high = dropped
    if not number or dropped < 0 or pool.kept < 1 or pool.count == 1:
        dice = counted(pool.count, "die", "dice")
        raise Refusal(f"“{found[0]}” cannot be done with {dice}.")
    return f"a way to drop the {'lowest' if keeps == highest else 'highest'}"


def _check(pool: Pool) -> None:
    """Refuse what could never end, and what could never happen: the second is surely a slip."""
    die = pool.die
    if pool.reroll == "misses" and not pool.target:
        raise Refusal("Rerolling misses needs a target, as in 10d6 4+ reroll misses.")
    if isinstance(pool.reroll, Test) and not any(map(pool.rerolls, pool.faces)):
        raise Refusal(f"A {die} has no such face to reroll.")
    if not (faces := pool.standing):
        raise Refusal(f"That would never end: every face of a {die} is rerolled.")
    most = faces[-1]
    if pool.explode:
        if all(map(pool.explode.passes, faces)):
            raise Refusal(f"That would never end: every face of a {die} that stands explodes.")
        if not any(map(pool.explode.passes, faces)):
            raise Refusal(f"That {die} never shows a face that explodes.")
        # Games that both keep and explode add an explosion to its die.
        pool.compound |= pool.drops
        if pool.compound:
            most *= 1 + EXPLOSIONS
    if pool.target:
        _check_target(pool, pool.target, most + pool.each)


def _check_target(pool: Pool, target: Test, best: int) -> None:
    die = f"{pool.die}{pool.each:+}" if pool.each else pool.die
    hint = f" To test the total, write ({pool.count}{die}){target.sign}{target.number}."
    if target.sign != "<=" and target.number > best:
        raise Refusal(f"No {die} can reach {target.number}.{hint if pool.count > 1 else ''}")
    if target.sign == "<=" and target.number > best and pool.count > 1:
        raise Refusal(f"Every {die} is less than {target.number}.{hint}")

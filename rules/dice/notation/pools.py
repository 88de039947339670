"""Reading some dice and all that is said of them, such as `10d6 r1 each+1 4+`."""

import re

from rules.dice.notation.scanner import AT_LEAST, COMPARISON, Scanner
from rules.dice.notation.terms import EXPLOSIONS, MOST_DICE, MOST_SIDES, Pool, Test
from rules.errors import Refusal
from rules.words import counted

DIE = re.compile(r"(?:([0-9]+) ?)?d ?([0-9]+|%)")
_FACES = rf"(?:{COMPARISON}|{AT_LEAST}|([0-9]+)(?:s(?![a-z]))?)"
_REROLL = re.compile(rf"(re-?roll|rr|ro|r) ?(?:{_FACES}|(misses|fails|failures))( until clear)?")
# Faces must touch the "!", so that in "10d6! 4+" the 4+ is the target.
_EXPLODE = re.compile(rf"(!!|!|explod(?:ing|e)(?: on )?){_FACES}?")
_KEEP = re.compile(
    r"(?:(k)([hl]?)|(d)([hl]))(?![a-z])([0-9]*)"
    r"|(keep|drop) (?:the )?(?:([0-9]+) )?(highest|lowest)(?: ([0-9]+)(?![0-9]| ?[-+]$))?"
)
_EACH = re.compile(r"each ?([-+]) ?([0-9]+)|([-+]) ?([0-9]+) ?each")
# A modifier before a target is on each die, as wargames write it.
_BEFORE_TARGET = re.compile(r"([-+]) ?([0-9]+)(?= ?[<>]?=| [0-9]+ ?[-+](?![0-9(])| (?:to )?hits? )")
_HIT = re.compile(r"(?:to )?hits?(?: on)?")
_ON = re.compile(r"on(?= )")


def read_pool(scanner: Scanner, die: re.Match[str]) -> Pool:
    count = int(die[1] or 1)
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"{'Too many' if count else 'No'} dice: roll 1 to {MOST_DICE:,} at once.")
    return _described(scanner, Pool(count, _sides(die)))


def read_step_die(scanner: Scanner, name: str, sides: int) -> Pool:
    if die := scanner.take(DIE):
        if die[1]:
            raise Refusal(f"After “{name}” the dice are counted for you: write d{die[2]}.")
        sides = _sides(die)
    pool = _described(scanner, Pool(1, sides))
    if not pool.target:
        raise scanner.puzzled("a target such as 5+")
    if name == "save" and pool.explode and not pool.compound:
        raise Refusal("A save cannot explode into more dice.")
    return pool


def _sides(die: re.Match[str]) -> int:
    sides = 100 if die[2] == "%" else int(die[2])
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"{'Too many' if sides else 'No'} sides: a die has 1 to {MOST_SIDES:,}.")
    return sides


def _described(scanner: Scanner, pool: Pool) -> Pool:
    said: set[str] = set()
    while not scanner.done and (part := _read_part(scanner, pool)):
        if part in said:
            raise Refusal(f"Those dice are given {part} twice.")
        said.add(part)
    if said:
        _check(pool)
    return pool


def _read_part(scanner: Scanner, pool: Pool) -> str | None:
    """Change the pool by the next thing said of it, and name that thing."""
    if found := scanner.take(_REROLL):
        pool.reroll = _faces(scanner, found) or "misses"
        pool.until_clear = found[1] == "rr" or bool(found[8])
        return "a reroll"
    if found := scanner.take(_EXPLODE):
        pool.explode = _faces(scanner, found) or Test("=", pool.sides)
        pool.compound = found[1] == "!!"
        return "an explosion"
    if found := scanner.take(_KEEP):
        return _keep(pool, found)
    if found := scanner.take(_EACH) or (None if pool.target else scanner.take(_BEFORE_TARGET)):
        pool.each = scanner.number("".join(filter(None, found.groups())))
        return "a modifier"
    before = scanner.at
    if not pool.target and not scanner.take(_HIT):
        scanner.take(_ON)
    if target := scanner.target():
        pool.target = target
        return "a target"
    scanner.at = before
    return None


def _faces(scanner: Scanner, found: re.Match[str]) -> Test | None:
    digits = found[3] or found[4] or found[6]
    return scanner.test(found[2] or found[5], digits) if digits else None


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
    if not number or dropped < 0 or pool.kept < 1:
        dice = counted(pool.count, "die", "dice")
        raise Refusal(f"“{found[0]}” cannot be done with {dice}.")
    return f"a way to drop the {'lowest' if keeps == highest else 'highest'}"


def _check(pool: Pool) -> None:
    """Refuse what could never end, and what could never happen: the second is surely a slip."""
    faces, die = pool.faces, f"d{pool.sides}"
    if pool.reroll == "misses" and not pool.target:
        raise Refusal("Rerolling misses needs a target, as in 10d6 4+ reroll misses.")
    if isinstance(pool.reroll, Test) and not any(map(pool.rerolls, faces)):
        raise Refusal(f"A {die} has no such face to reroll.")
    if pool.until_clear and not (faces := tuple(f for f in faces if not pool.rerolls(f))):
        raise Refusal(f"That would never end: every face of a {die} is rerolled.")
    most = faces[-1]
    if pool.explode:
        if all(map(pool.explode.passes, faces)):
            raise Refusal(f"That would never end: every face of a {die} that stands explodes.")
        if not any(map(pool.explode.passes, faces)):
            raise Refusal(f"That {die} never shows a face that explodes.")
        # Games that both keep and explode add an explosion to its die.
        pool.compound |= pool.drops
        most *= 1 + EXPLOSIONS * pool.compound
    if pool.target:
        _check_target(pool, pool.target, most + pool.each)


def _check_target(pool: Pool, target: Test, best: int) -> None:
    die = f"d{pool.sides}" + f"{pool.each:+}" * bool(pool.each)
    hint = f" To test the total, write ({pool.count}{die}){target.sign}{target.number}."
    if target.sign != "<=" and target.number > best:
        raise Refusal(f"No {die} can reach {target.number}.{hint * (pool.count > 1)}")
    if target.sign == "<=" and target.number > best and pool.count > 1:
        raise Refusal(f"Every {die} is less than {target.number}.{hint}")

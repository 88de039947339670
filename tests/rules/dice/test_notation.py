"""How rolls are read, rolled and refused."""

import json
from random import Random

import pytest

from bot.cli.roll import roll
from rules.dice.notation import rolling, showing
from rules.dice.notation.chances import chances, summed_up
from rules.dice.notation.parse import is_notation, parse, parse_all
from rules.dice.notation.wording import reading
from rules.errors import Refusal

TEN = "1,2,3,4,5,6,6,6,1,1"


def rolled(text, faces):
    return json.loads(roll(text, faces, as_json=True))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D6+1", "3,4", 8),
        ("2d6 − 1", "3,4", 6),
        (" 2 d6\u00a0+ 1 ", "3,4", 8),
        ("d3", "3", 3),
        ("d66", "3,5", 35),
        ("d666", "3,5,1", 351),
        ("2d6r=1-2", "1,5,3", 6),
        ("2d6r1 - 2", "1,5,3", 6),
        ("2d6r1-1", "1,5,3", 7),
        ("2d6 reroll 1s-2", "1,5,3", 6),
        ("2d6!6-1", "6,2,1", 8),
        ("2d6r2", "1,2,5", 6),
        ("4d6k3-1", "1,5,3,6", 13),
        ("2d6 each+1 7+", "6,5", 1),
        ("2+(2d6 4+)", "6,1", 3),
        ("2d6+1 # leader +1", "3,4", 8),
        ("2d6 # needs 7+", "3,4", 7),
        ("d%", "100", 100),
        ("(2d6+d4)*2-7/2", "1,2,4", 11),
        ("-d6/2", "5", -2),
        ("10d6 4+", TEN, 5),
        ("10d6>=4", TEN, 5),
        ("10d6 ≥ 4", TEN, 5),
        ("10d6<=3", TEN, 5),
        ("10d6 2-", TEN, 4),
        ("10d6=6", TEN, 3),
        ("10d6 each+1 4+", TEN, 6),
        ("10d6+1 4+", TEN, 6),
        ("10d6-1>=4", TEN, 4),
        ("10d6 4+ +1 each", TEN, 6),
        ("10d6 4+ +2", TEN, 7),
        ("3d6 each+1", "1,2,3", 9),
        ("(2d6+1)>=8", "3,4", 1),
        ("(2d6+1)>=8", "3,3", 0),
        ("d6r1", "1,1", 1),
        ("d6 reroll 1s", "1,1", 1),
        ("d6rr1", "1,1,4", 4),
        ("d6 reroll <=2 until clear", "1,2,3", 3),
        ("2d6r1+2", "1,5,3", 10),
        ("3d6 4+ reroll misses", "1,4,3,6,2", 2),
        ("2d6!", "6,2,6,1", 15),
        ("2d6!+1", "6,2,1", 10),
        ("2d6!5+", "5,2,1", 8),
        ("2d6! 4+", "6,4,5", 3),
        ("2d6!! 8+", "6,4,2", 1),
        ("d6!", "6," * 11, 66),
        ("4d6kh3", "1,5,3,6", 14),
        ("4d6 drop lowest", "1,5,3,6", 14),
        ("4d6dh1", "1,5,3,6", 9),
        ("2d20 keep lowest 1", "17,4", 4),
        ("3d6dl1dh1", "6,1,4", 4),
        ("3d6!kh1", "6,5,1,2", 8),
        ("3d6 4+ save 5+", "4,6,1,5,2", 1),
        ("3d6 4+, then 5+", "4,6,1,5,6", 2),
        ("2d6 4+ save 5+", "1,1", 0),
        ("2d6 hit on 3+ wound 4+ save d8 7+ damage d3+1", "3,6,4,4,7,6,2", 3),
        ("d3 then 4+", "2,4,1", 1),
        ("3x d6", "1,2,4", 7),
        ("4dAv", "1,6,2,5", 14),
        ("2 average dice + 1", "3,4", 8),
        ("(d3)d6+1", "2,5,6", 12),
        ("(d3+1)d6 4+ save 5+", "2,4,5,1,5,2", 1),
        ("(d3-2)d6", "1", 0),
        ("3d6 # hull; d4 # crew", "1,2,3,4", 10),
        ("d6 # first try; no cover", "4", 4),
        ("2 sets of d6 # 2d6 > 4", "1,2", 3),
    ],
)
def test_a_roll_is_read_as_meant(text, faces, total):
    result = rolled(text, faces)
    assert result["total"] == total
    assert result["dice"] == [int(face) for face in faces.split(",") if face]


def test_every_die_is_shown_with_what_became_of_it():
    told = rolled("4d6 r1 ! 4+ save 5+ # Archers", "1,6,2,4,5,3,5,1,2")["text"].split("\n")
    assert told[1:] == [
        "🎲 d6: (1)→5* 6!* 2 4* 3 → 3",
        "🎲 Save d6: 5* 1 2 → 2 unsaved",
        "Archers: 2 unsaved",
    ]
    for words in ("any 1 once", "at most 10 deep", "hits on 4 or more", "saving on 5 or more"):
        assert words in told[0]


def test_sorted_dice_are_shown_in_order():
    assert "d6: 1 3 5* 6*" in rolled("4d6s 5+", "5,1,6,3")["text"]
    assert "d6: 6 5 3 1" in rolled("4d6sd", "5,1,6,3")["text"]


def test_an_average_die_and_a_rolled_number_of_dice_have_exact_odds():
    sixths = {total: chance * 6 for total, chance in chances(parse("dAv")).chances.items()}
    assert sixths == {2: 1, 3: 2, 4: 2, 5: 1}
    assert chances(parse("dAv r=3")).chances[3] * 9 == 1
    # One d2 or two, evenly.
    eighths = {total: chance * 8 for total, chance in chances(parse("(d2)d2")).chances.items()}
    assert eighths == {1: 2, 2: 3, 3: 2, 4: 1}


@pytest.mark.parametrize(
    "text",
    ["8d6 q3", "8d6u", "8d6 mt", "3d6p", "8d6 b1", "8d6 lethal hits", "d20 twice", "2d6 {x}"],
)
def test_unknown_notation_is_not_blamed_on_a_missing_hash(text):
    with pytest.raises(Refusal, match="not supported") as refusal:
        parse(text)
    assert "#" not in str(refusal.value)


def test_repeats_give_each_total():
    assert rolled("3x 2d6kh1", "1,2,6,3,4,4")["totals"] == [2, 6, 4]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9999999d999999999", "Too many dice"),
        ("d999999999", "Too many sides"),
        ("d1!", "never end"),
        ("d6rr<=6", "never end"),
        ("d6rr<=5!", "never end"),
        ("(" * 400 + "1" + ")" * 400, "too long"),
        ("(" * 11 + "1" + ")" * 11, "brackets"),
        ("9" * 5000, "too long"),
        ("9" * 50, "too large"),
        ("d6 # " + "x" * 101, "label is too long"),
        ("51x d6", "1 to 50 times"),
        ("50x 1000d6", "too much work"),
        ("1000d1000rr<=999", "too much work"),
        ("1000d1000 damage 1", "too much work"),
        ("d1000*d1000*d1000*2", "too much"),
        ("10d6>4", "Write >=4 or 4\\+"),
        ("10d6 < 4", "Write <=3"),
        ("2d6 morale", "“morale”.*If it is a label, put # before it"),
        ("2d6 4", "write the target as 4\\+"),
        ("2d6+d4+1+1>=8", "put it in brackets"),
        ("2d6>=8", r"write \(2d6\)>=8"),
        ("3d6<=10", r"write \(3d6\)<=10"),
        ("2d6x3", r"2d6\*3"),
        ("d6²", "cannot read"),
        ("d6*1.5", "whole numbers"),
        ("2d6+", "ends too soon"),
        ("(2d6", "closing bracket"),
        ("d6/0", "divided only"),
        ("0d6", "No dice"),
        ("2d6kh3", "with 2 dice"),
        ("d20kh1", "with 1 die"),
        ("8d6 4+ save 5+ keep highest", "with 1 die"),
        ("2d6r1r3", "twice"),
        ("6d6 t5 f1", "failures off the hits is not supported"),
        ("4d6min3", "least or greatest value for each die is not supported"),
        ("4dF", "Fate dice are not supported"),
        ("2d6, d8", "Put ; between"),
        ("(d3)d6kh1", "not supported when the number of dice is rolled"),
        ("(d3)d6+1>=7", "To test the total"),
        ("(1000d1000)d6", "too much work"),
        ("d6;" * 11, "10 rolls at once"),
        ("d6; d8", "one roll at a time"),
        ("(reroll ones) 8d6", "cannot read"),
        ("(archers +1) 8d6", "cannot read"),
        ("2d6r7", "no such face"),
        ("2d6 reroll misses", "needs a target"),
        ("2d6 4+ save", "needs a target"),
        ("3#d20+5", r"write 3x d20\+5"),
        ("6", "rolls no dice"),
        ("10d6 4+ 5+", "what each further target is for"),
        ("10d6 4+ save 5+ -1", "each-1"),
        ("2d6+1>=7", r"write \(2d6\+1\)>=7\. To test each die, write 2d6 each\+1>=7"),
        ("3d6kh2+1 7+", r"write \(3d6kh2\+1\)>=7"),
        ("d6+d4>=4", "for the last dice alone"),
        ("4d6 r2", "r<=2 for 2 or less, or r=2"),
        ("2d6r1-2", "r<=2 for those faces, or r=1-2"),
        ("4d6rr1-3", "rr<=3 for those faces, or rr=1-3"),
        ("8d6r1-2 4+", "r<=2 for those faces, or r1 each-2"),
        ("8d6 reroll 1+2", "write 1-2"),
        ("8d6 reroll 2-3", "begin at 1 or end at 6"),
        ("8d6 reroll 1-7", "no range"),
        ("8d6 reroll 1 and 3", "next to each other"),
        ("8d6 explode 5+", "could mean two things"),
        ("8d6 save 5+", "needs hits before it"),
        ("8d6 3+ wound 4+ -1 to hit", "after its own step"),
        ("8d6 3+ +1 to wound 4+", "after its own step"),
        ("8d6 4+ damage 2-4", "as dice"),
        ("2d6 damage +1", "whole damage"),
        ("4d6 keep 4+", "kept by number"),
        ("+d20", "2d20kh1"),
        ("d1-6", "write d6"),
        ("2d6 # morale +1", "“\\+1” is after the #"),
        ("10d6 # archers 4+", "“4\\+” is after the #"),
        ("10d6 4+ # reroll 1s", "is after the #"),
        ("# nothing", "Say what to roll"),
    ],
)
def test_a_refusal_gives_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse(text)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [("6", "a d6 is needed for “an explosion”"), ("3,3", "needed 1"), ("7", "has no 7")],
)
def test_faces_must_be_those_that_the_roll_needs(faces, reason):
    with pytest.raises(Refusal, match=reason):
        roll("d6!", faces, as_json=False)


WORDS = """
    0 1 2 3 6 10 66 100 1000 99999999999 d d d6 d6 2d6 4d6 d66 d% + - * / ( ) ! !! r rr ro k kh kl
    dl dh dav s ; w6 (d3) -l >= <= = > < 4+ 3- x # , . each hit save wound then damage misses keep
    reroll lowest explode
"""
PIECES = [*WORDS.split(), *"   −²٣İ\x00\n🎲\ud800"]


def test_fuzzed_text_is_rolled_or_refused_and_raises_nothing_else():
    random, accepted = Random(8), 0
    for number in range(20_000):
        start = random.choice(("", "3d6", "3d6 4+", "2x d8"))
        text = start + "".join(random.choices(PIECES, k=random.randint(1, 7)))
        try:
            expression = parse(text)
        except Refusal as refusal:
            assert len(str(refusal)) < 200
            continue
        accepted += 1
        if "00" in text:
            continue
        sets = rolling.roll(expression, lambda sides, _: random.randint(1, sides))
        assert reading(expression) and showing.result(expression, sets)
        assert len(showing.lines(expression, sets)) == len(
            showing.lines(expression, sets, brief=True)
        )
        if number % 10 == 0 and "66" not in text:
            found = chances(expression)
            assert sum(row.chance for row in summed_up(expression, found)[0].rows) == 1
            assert not found.exact or sets[0][-1].total in found.chances
    assert accepted > 600


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("/r 2d6 plus 1", "2d6+1"),
        ("8d6 4+ reroll 1-2", "8d6r<=2>=4"),
        ("8d6 reroll 1-2 4+", "8d6r<=2>=4"),
        ("8d6 4+ r1-2", "8d6r<=2>=4"),
        ("8d6 reroll 1/2 until clear", "8d6rr<=2"),
        ("8d6 reroll 1, 2 or 3", "8d6r<=3"),
        ("8d6, reroll 1s, hit on 4-6", "8d6r1>=4"),
        ("8d6 exploding on 5-6", "8d6!>=5"),
        ("8d6!5-6", "8d6!>=5"),
        ("8d6 4+ explode 5+", "8d6!>=5>=4"),
        ("8d6=5-6", "8d6>=5"),
        ("4d6 4+ damage 1-3", "4d6>=4 damage d3"),
        ("8d6 r2 t4", "8d6r<=2>=4"),
        ("8d6 t4 r2", "8d6r<=2>=4"),
        ("8d10 dice", "8d10"),
        ("8d6 3+ r1 +1 to hit", "8d6r1 each+1>=3"),
        ("4d6d1", "4d6dl1"),
        ("4d6 best 3", "4d6kh3"),
        ("4d6 keep 3", "4d6kh3"),
        ("2d20 keep worst", "2d20kl1"),
        ("4d6 drop worst", "4d6dl1"),
        ("4d6 kh 4+", "4d6kh1>=4"),
        ("10d6t4", "10d6>=4"),
        ("6d10 tl3", "6d10<=3"),
        ("6d10 r2 tl5", "6d10r<=2<=5"),
        ("6d6 ir2", "6d6rr<=2"),
        ("6d6 ie5 t4", "6d6!>=5>=4"),
        ("6d6 ie t4", "6d6! 4+"),
        ("12wh4+", "12d6>=4"),
        ("5d10cs10", "5d10=10"),
        ("3W20+W4", "3d20+d4"),
        ("3T6", "3d6"),
        ("３Ｄ８＋１＃ｘ", "3d8+1 # ｘ"),
        ("6d8 d1", "6d8dl1"),
        ("3d6-L+1", "3d6dl1+1"),
        ("3d6 - H", "3d6dh1"),
        ("4d8r1r2r3", "4d8r<=3"),
        ("4d6ro1ro2 4+", "4d6r<=2>=4"),
        ("(Break test) 2d6+1", "2d6+1 # Break test"),
        ("[B2 rally] d6", "d6 # B2 rally"),
        ("10d6cs>=4", "10d6>=4"),
        ("10 dice needing 4 or more", "10d6>=4"),
        ("10d6 hitting on 4+ rerolling ones", "10d6r1>=4"),
        ("10d6 4+ reroll 1s and 2s", "10d6r<=2>=4"),
        ("10d6 4+ exploding 6s", "10d6!6>=4"),
        ("10d6 4+ -1 to hit", "10d6 each-1>=4"),
        ("10d6 4+, 5+ save", "10d6>=4 save>=5"),
        ("10d6 3+ wounding on 4+ sv5+", "10d6>=3 wound>=4 save>=5"),
    ],
)
def test_other_ways_to_write_a_roll_mean_the_same(theirs, ours):
    assert is_notation(theirs) and parse(theirs) == parse(ours)


def test_a_word_or_number_put_into_a_roll_changes_it_or_is_refused():
    random, changed = Random(17), 0
    choices = (
        ("8d6", "3d6", "2x 5d6"),
        ("", "reroll 1s", "reroll 1-2", "rr1"),
        ("", "explode on 6", "explode on 5-6", "keep highest 2"),
        ("4+", "hit on 3+", "each+1 5+", "<=2"),
        ("", "wound 4+", "save 5+", "then 3+"),
        ("", "damage d3", "damage 2"),
    )
    extras = "7 +2 -3 *2 d4 +d4 2+ >=6 ! r3 kl1 lowest no not twice misses save until morale"
    for _ in range(3000):
        words = " ".join(map(random.choice, choices)).split()
        plain = parse(" ".join(words))
        words.insert(random.randint(0, len(words)), random.choice(extras.split()))
        try:
            found = parse(" ".join(words))
        except Refusal:
            continue
        assert reading(found) != reading(plain), " ".join(words)
        changed += 1
    assert changed > 200


def test_several_rolls_share_one_limit_of_work():
    assert len(parse_all("10x 1000d6; 10x 1000d6")) == 2
    with pytest.raises(Refusal, match="too much work"):
        parse_all("20x 1000d6; 20x 1000d6")

"""How rolls are read, rolled and refused."""

import json
from random import Random

import pytest

from bot.cli.procedures import roll
from rules.dice.notation import rolling, showing
from rules.dice.notation.chances import chances, summed_up
from rules.dice.notation.parse import is_notation, parse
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
        ("2d6 morale", "“morale”. Put a label after #"),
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
        ("2d6r1r2", "twice"),
        ("2d6r7", "no such face"),
        ("2d6 reroll misses", "needs a target"),
        ("2d6 4+ save", "needs a target"),
        ("3#d20+5", r"write 3x d20\+5"),
        ("6", "rolls no dice"),
        ("10d6 4+ 5+", "what each further target is for"),
        ("10d6 4+ save 5+ -1", "each-1"),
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
    dl dh >= <= = > < 4+ 3- x # , . each hit save wound then damage misses keep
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
        ("4d6d1", "4d6dl1"),
        ("4d6 best 3", "4d6kh3"),
        ("4d6 keep 3", "4d6kh3"),
        ("2d20 keep worst", "2d20kl1"),
        ("4d6 drop worst", "4d6dl1"),
        ("4d6 kh 4+", "4d6kh1>=4"),
        ("10d6t4", "10d6>=4"),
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

"""Where faces come from, and what is kept of each roll."""

import hashlib
import hmac
from collections import Counter
from random import Random

import pytest

from rules.dice.dice import Dice
from rules.dice.sources import Fresh, Given, Seeded, commitment
from rules.errors import Refusal

ORDERS = {"B": "B1 hold", "A": "A1 ram B1"}


def derived(key, sides=6):
    """What a player with the secret would work out for step 3 of these orders."""
    orders = hashlib.sha256(b'{"A":"A1 ram B1","B":"B1 hold"}').hexdigest()
    for attempt in range(99):
        mac = hmac.new(b"secret", f"3|{orders}|{key}|{attempt}".encode(), hashlib.sha256)
        value = int(mac.hexdigest()[:8], 16)
        if value < 2**32 // sides * sides:
            return value % sides + 1
    raise AssertionError("no fair value")


def faces(secret="secret", step=3, orders=ORDERS, count=30):
    dice = Dice(Seeded(secret, step, orders)).about("A1 rams B1")
    return [dice.roll("ram") for _ in range(count)]


def test_the_commitment_is_the_secrets_sha_256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


# Almost half of all values are unfair to the last die, so it has to draw again.
@pytest.mark.parametrize("sides", [6, 20, 2**31 + 1])
def test_every_die_can_be_derived_from_the_secret_and_its_key(sides):
    dice = Dice(Seeded("secret", 3, ORDERS)).about("A1 rams B1")
    rolled = [dice.roll("ram", sides=sides) for _ in range(20)]
    keys = [f"A1 rams B1/ram/{n}" for n in range(1, 21)]
    assert [roll.key for roll in dice.rolls] == keys
    assert rolled == [derived(key, sides) for key in keys]


@pytest.mark.parametrize(
    "change", [{"secret": "other"}, {"step": 4}, {"orders": ORDERS | {"B": "B1 ahead 1"}}]
)
def test_the_secret_the_step_and_the_orders_each_change_the_dice(change):
    assert faces() == faces() != faces(**change)


def test_other_rolls_do_not_shift_a_matters_dice():
    dice = Dice(Seeded("secret", 3, ORDERS))
    rolled = []
    for _ in range(30):
        dice.about("A2 rams B1").roll("ram")
        dice.about("A1 rams B1").roll("grapple")
        rolled.append(dice.about("A1 rams B1").roll("ram"))
    assert rolled == faces()


def test_seeded_and_fresh_dice_show_every_face_about_equally():
    fresh = Dice(Fresh(Random(1)))
    for rolled in (faces(count=3000), [fresh.roll("any") for _ in range(3000)]):
        counts = Counter(rolled)
        assert set(counts) == {1, 2, 3, 4, 5, 6}
        assert all(420 < count < 580 for count in counts.values())


def test_a_roll_keeps_its_modifiers_by_name_and_drops_those_of_nothing():
    dice = Dice(Given([5]))
    assert dice.check(4, "ram", {"larger": 1, "bow to bow": -2, "immobile": 0})
    assert str(dice.rolls[0]) == "ram: 5 +1 larger −2 bow to bow = 4, needs 4+"


def test_a_score_off_either_end_of_a_table_takes_the_end_row():
    dice, rows = Dice(Given([1, 6, 3])), [(1, "low"), (5, "high"), (3, "middle")]
    assert [dice.table(rows, "t", {"m": m}) for m in (-3, 3, 0)] == ["low", "high", "middle"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([4], "Too few dice: after 1 die, a d6 is needed for “damage”."),
        ([4, 7], "Die 2 is a d6 (“damage”): it has no 7."),
        ([0, 1], "Die 1 is a d6 (“hit”): it has no 0."),
        ([4, 2, 1], "Too many dice: this needed 2, and 3 were given."),
    ],
)
def test_given_faces_must_be_just_what_the_rule_rolls(given, message):
    source = Given(given)
    with pytest.raises(Refusal) as refused:
        Dice(source).roll("hit")
        Dice(source).roll("damage")
        source.finish()
    assert str(refused.value) == message

"""A plan through Discord: pressed, previewed, carried on, and told to its own side alone."""

import pytest

from tests import sampling
from tests.bot.features.orders.thumbs import WHO, open_panel, pick
from tests.rules.battle.arena import GAMES

# Each plan as it is typed, and then the entries of the second menu that write it.
PLANS = {
    "attack that enemy if enemy within 0.5 of A2, otherwise follow A2": (
        "Plans|First step|Follow|A2|Follow A2 astern|"
        "Plans|If|Any enemy|…is near another|…is near A2|…is within 0.5 of A2|Attack that enemy"
    ),
    "attack B1 if B1 within 5 of A2, otherwise hold": (
        "Plans|If|B1 |…is near another|…is near A2|…is within 5 of A2|Attack B1"
    ),
    "to 18,18 facing 90, then attack B1": (
        "Make for|18 east|18 east, 18 north|Plans|End facing|East|Plans|Then|Any enemy|B1 |Attack"
    ),
    "ahead 2, next turn port 30, ahead full": (
        "Plot leg|Ahead|Ahead 2|◂ Back|Plans|Then|Ahead, back or turn|Port|Port 30, ahead full"
    ),
    "follow A2 abeam for 3 turns, then attack nearest": (
        "Plans|Follow|A2|Follow A2 abeam|Plans|For how long|For 3|Plans|Then|Attack nearest"
    ),
    "ahead 2 every turn": "Plot leg|Ahead|Ahead 2|◂ Back|Plans|For how long|Every turn",
    "facing 135": "Plans|Turn to a heading|Facing 135",
    "attack B1 or B2 if B1 in range, otherwise hold": (
        "Plans|If|B1 |…is in range|Attack B1|Plans|Or else attack|B2"
    ),
    "hold if B1 side on, otherwise attack B2": (
        "Plans|If|B1 |…is side on|Hold|Plans|Otherwise|Any enemy|B2|Attack"
    ),
    "withdraw if A2 gone, otherwise follow A2 in the van": (
        "A friend|A2|Follow A2 in the van|Plans|If|A2|…is gone|Withdraw"
    ),
    "evade if self stopped, otherwise hold": "Plans|If|Your own|…is stopped|Evade",
    "keep 6 from that enemy if enemy within 8, otherwise hold": (
        "Plans|If|Any enemy|…is within 8|More orders against|Keep off|Keep 6"
    ),
    "attack B1 or that enemy if enemy in range, otherwise hold": (
        "Plans|If|Any enemy|…is in range|Any enemy|B1 |Attack|Plans|Or else attack|That enemy"
    ),
    "follow B1": "Plans|Follow|B1 |Follow B1 astern",
    "follow A2 to port": "Plans|Follow|A2|Follow A2 to port",
    "face B2": "Plans|Face|B2",
    "keep 6 from nearest": "Plans|Keep off|The nearest|Keep 6",
    "keep at least 6 from nearest": "Plans|Keep off|The nearest|Keep at least 6",
    "clear standing": "Standing orders|Clear standing",
}
SHOOTING = {
    "hold, fire B2 for 2 turns": (
        "Plans|First step|Hold|Any enemy|B2|Fire B2|Plans|For how long|For 2"
    ),
    "attack B1, fire that enemy if enemy within 4, otherwise attack B1": (
        "Any enemy|B1 |Attack|Plans|If|Any enemy|…is within 4|More orders against|Fire at that"
    ),
    "withdraw if self damaged, otherwise attack B1": (
        "Any enemy|B1 |Attack|Plans|If|Your own|…is damaged|Withdraw"
    ),
}
OWN = {
    "ancient": SHOOTING | {"ram B1 from astern": "Any enemy|B1 |Ram B1 from astern"},
    "medieval": SHOOTING,
    "manowar": SHOOTING
    | {"tack": "Plans|Tack", "fire port broadside B1": "Any enemy|B1 |Fire port broadside"},
    "trierarch": {},
}


async def test_a_plan_goes_on_and_only_its_player_is_told(postal):
    await postal.begin()
    post = await postal.play("A1 hold then to 11.37,9 facing north", "B1 hold")
    assert "goes on to “to 11.37,9 facing 0”" in (await postal.ann.click(post, "Full report")).text
    preview = await postal.says(postal.ann, "orders")
    assert "goes on to" in preview and "to end on a heading of 0° (carried over)" in preview
    for other in (postal.bob, postal.cat):
        assert "11.37" not in (await other.click(post, "Full report")).text
    assert "11.37" not in post.text + await postal.says(postal.bob, "orders")


async def test_same_again_gives_the_last_turns_orders_and_lets_a_plan_go_on(postal):
    async def draft_after(text):
        await postal.says(postal.ann, "orders", text=f"all clear; {text}")
        snapshot = await postal.look()
        return snapshot.draft(snapshot.seat_of(postal.ann.id)).text

    await postal.begin()
    assert "had no order in the last turn" in await postal.says(
        postal.ann, "orders", text="same again"
    )
    await postal.play("A1 port 10, ahead 1, hold fire; A2 ahead 1 for 3 turns", "B1 back 1")
    assert await draft_after("A1 same as last turn") == "A1 port 10, ahead 1, hold fire"
    assert await draft_after("Same again please") == (
        "A1 port 10, ahead 1, hold fire\nA2 ahead 1 for 2 turns"
    )
    assert await draft_after("A1 hold, the rest same as last turn") == (
        "A1 hold\nA2 ahead 1 for 2 turns"
    )


async def test_a_condition_is_added_by_touch(postal):
    await postal.begin()
    panel = await open_panel(postal.club, postal.ann)
    for label in ("Plans", "If", "Any enemy", "…is within 4", "Evade"):
        panel = await pick(postal.ann, panel, label)
    assert "evades the enemy if an enemy is within 4, otherwise holds" in panel.text
    assert "Now no enemy is within 4, so “hold”" in panel.text


@pytest.mark.parametrize("game", GAMES)
async def test_every_plan_is_reached_by_touch(postal, game):
    ann, plans = postal.ann, (PLANS | OWN[game]).items()
    # At Svolder, A1 is lashed in a line.
    where = {"scenario": "greek-fire"} if game == "medieval" else {}
    await postal.says(ann, "battle new", ruleset=game, opponent="computer", **where)
    panel = await open_panel(postal.club, ann)
    for typed, presses in sampling.spread(plans, 2):
        for label in presses.split("|"):
            if "Ordering A1 " not in panel.text:
                await pick(ann, panel, "A1 ", WHO)
            await pick(ann, panel, label)
        snapshot = await postal.look()
        assert snapshot.draft(snapshot.seat_of(ann.id)).text == f"A1 {typed}"
        await postal.says(ann, "orders", text="A1 clear")

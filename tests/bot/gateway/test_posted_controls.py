"""Controls on messages that the first release posted. Their ids are spelled out on purpose."""

import pytest

from bot.client import FEATURES
from bot.gateway.router import Router
from tests.bot.features.running.test_rights import press

RELEASED_ROUTES = """
    join leave start status ready unready concede help roster report chart squadrons news menus
    suggest orders touch form forget-me war-auto war-hand war-table war-result learn sheet-form
    sheet-correct sheet-show sheet-one sheet-page sheet-end sheet-undo sheet-join sheet-reopen
    consent bring ship ship-versus fleet-show fleet-ship fleet-export fleet-add fleet-edit
    fleet-added fleet-edited fleet-pasted fleet-delete fleet-keep gm house-reset war-order slip t
"""


def test_every_released_route_still_has_a_handler():
    assert set(RELEASED_ROUTES.split()) <= Router(FEATURES).handlers.keys()


def test_two_features_cannot_share_a_route():
    with pytest.raises(ValueError, match="join"):
        Router([*FEATURES, FEATURES[0]])


async def test_a_turn_is_played_with_the_ids_that_name_a_moment_of_a_game(club):
    ann, bob, channel = club.ann, club.bob, club.channel
    await club.ask(ann, "battle new", ruleset="ancient")
    assert "(B)" in (await press(bob, channel, "nv:join:1:0:0:B:0a1b2c")).text
    await club.post(0)
    assert "A1" in (await press(ann, channel, "nv:roster:1:1:0::0a1b2c")).text
    assert "Order by touch" in (await press(ann, channel, "nv:help:1:1:0::")).buttons
    assert "Zoom in" in (await press(ann, channel, "nv:touch:1:1:0::")).buttons
    form = (await press(ann, channel, "nv:orders:1:1:0::")).form
    assert form.custom_id.startswith("nv:form:1:1:0:")
    assert "Post orders" in (await ann.submit(form, "all hold")).buttons
    assert "Withdraw orders" in (await press(ann, channel, "nv:ready:1:1:0::")).buttons
    assert "Post orders" in (await press(ann, channel, "nv:unready:1:1:0::")).buttons
    await club.play(1)
    assert list((await press(ann, channel, "nv:ready:1:1:0::")).buttons) == ["Orders for this turn"]


async def test_the_ids_that_name_no_moment_are_answered(club):
    ann, channel = club.ann, club.channel
    assert "Learn ancient" in (await press(ann, channel, "nx:help", "here")).buttons
    assert "too old" in (await press(ann, channel, "nx:slip:again:0a1b2c:1")).text
    assert "deleted" in (await press(ann, channel, "nx:forget-me")).text

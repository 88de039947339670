"""Orders by touch, through Discord."""

import asyncio

import pytest

from bot.features.battles.presenter import with_battles
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.catalogue import rulesets
from tests.bot.features.orders.thumbs import WHO, chosen, labels, open_panel, options, pick
from tests.bot.harness import Club, Threads, running_bot
from tests.standin import NotPossible
from tests.standin.pictures import drawn


async def snapshot_of(club, referee):
    return await referee.look(Asker(0, club.channel.id, 0))


async def draft_of(club, referee, member):
    snapshot = await snapshot_of(club, referee)
    return snapshot.draft(snapshot.seat_of(member.id)).text


@pytest.mark.parametrize(
    ("game", "side", "turn", "played"),
    [
        ("ancient", "A", "↶ 30°", "A1 attack B3\nA2 port 30, ahead full"),
        ("medieval", "B", "15° ↷", "B1 attack A1\nB2 starboard 15, ahead full"),
        ("manowar", "A", "↶ 45°", "A1 attack B2\nA2 port 45, ahead full\nA3 port 45, ahead full"),
        ("trierarch", "A", "↶ 10°", "A5 attack B1\nA6, A7, A8, A9 port 10, ahead full"),
    ],
)
async def test_a_whole_turn_by_buttons_alone(club, referee, game, side, turn, played):
    ann = club.ann
    await club.ask(ann, "battle new", ruleset=game, side=side, opponent="computer")
    panel = await ann.click(await club.post(0), "Order by touch")
    first = panel.files["preview.png"]
    assert panel.ephemeral and chosen(panel).startswith(f"{side}1")
    # Giving an intent brings up the next ships, so the nudge is theirs.
    await pick(ann, panel, "Attack")
    assert panel.files["preview.png"] != first
    await ann.click(panel, turn)
    posted = await ann.click(panel, "Post orders")
    assert posted.message is panel.message and "are posted" in panel.content
    await club.post(1)
    assert played in (await snapshot_of(club, referee)).step.orders[side]


async def test_a_turn_is_three_taps_with_the_admirals_help(club, referee):
    panel = await club.ann.click(await club.begin(), "Order by touch")
    await club.ann.click(panel, "Suggest orders")
    await club.ann.click(panel, "Post orders")
    draft = await draft_of(club, referee, club.ann)
    assert [line[:2] for line in draft.splitlines()] == ["A1", "A2", "A3"]
    assert "Waiting for" in panel.content and "Withdraw orders" in panel.buttons
    await club.ann.click(panel, "Suggest orders")
    assert "nothing to add" in panel.content and "still posted" in panel.content
    await club.ann.click(panel, "Hold")
    assert "withdrew them" in panel.content and "Post orders" in panel.buttons


async def test_it_writes_what_typing_writes(club, referee):
    ann = club.ann
    await club.begin()
    panel = await open_panel(club, ann)
    for label in ("Standing orders", "Always hold fire", "Any enemy", "B1", "Swipe"):
        await pick(ann, panel, label)
    for label in ("Make for a point", "20 east", "20 east, 14 north"):
        await pick(ann, panel, label)
    await ann.click(panel, "Full ahead")
    await ann.click(panel, "Clear")
    touched = await draft_of(club, referee, ann)
    await club.ask(ann, "orders", text="all clear; Argo rake Pegasos, never fire; A2 goto 20,14")
    assert touched == await draft_of(club, referee, ann) != ""


async def test_two_quick_nudges_both_count(club, referee):
    await club.begin()
    panel = await open_panel(club, club.ann)
    await asyncio.gather(*(club.ann.click(panel, "↶ 10°") for _ in range(2)))
    assert await draft_of(club, referee, club.ann) == "A1 port 20, ahead full"


async def test_several_ships_are_ticked_and_ordered_together(club, referee):
    await club.begin()
    panel = await open_panel(club, club.ann)
    await pick(club.ann, panel, "Several", WHO)
    await club.ann.select(panel, ["A1", "A3"])
    await pick(club.ann, panel, "Each attacks")
    assert await draft_of(club, referee, club.ann) == "A1 attack nearest\nA3 attack nearest"


async def test_a_press_from_an_earlier_turn_is_refused(club, referee):
    await club.begin()
    panel = await open_panel(club, club.ann)
    await club.play(1)
    await club.ann.click(panel, "Full ahead")
    assert "earlier turn" in panel.content and await draft_of(club, referee, club.ann) == ""
    await club.ann.click(panel, "Orders for this turn")
    assert "turn 2" in panel.content and options(panel, WHO)


async def test_nobody_else_can_use_a_players_panel(club, referee):
    ann, opening = club.ann, await club.begin()
    panel = await ann.click(opening, "Order by touch")
    with pytest.raises(NotPossible):
        await club.bob.click(panel, "Hold")
    assert "no seat" in (await club.cat.click(opening, "Order by touch")).content
    assert chosen(await club.bob.click(opening, "Order by touch")).startswith("B1")
    await ann.click(await club.ask(ann, "battle leave"), "Leave the battle")
    await club.ask(club.cat, "battle join")
    assert "no seat" in (await ann.click(panel, "Hold")).content
    assert await draft_of(club, referee, club.cat) == ""


async def test_team_mates_see_each_others_drafts_and_the_enemy_does_not(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    await club.ask(ann, "battle new", ruleset="ancient", seats=2)
    await club.ask(cat, "battle join", side="A")
    await club.ask(bob, "battle join", side="B")
    await club.ask(ann, "battle start")
    await club.post(0)
    before = [await club.ask(each, "orders") for each in (cat, bob)]
    await club.ask(ann, "orders", text="A1 port 30, ahead 4")
    mate, enemy = [await club.ask(each, "orders") for each in (cat, bob)]
    assert f"<@{ann.id}> has drafted:\n**A1 Argo**: 30° to port, then ahead 4." in mate.content
    assert mate.files != before[0].files and not mate.pings
    assert (enemy.content, enemy.files) == (before[1].content, before[1].files)
    await cat.click(mate, "Order by touch")
    assert "30° to port" in mate.content and labels(mate, WHO) == ["A3 Paralos · trireme"]
    await club.ask(ann, "team give", ships="A2", to=cat)
    await club.ask(cat, "team give", ships="A3", to=ann)
    await cat.click(mate, "Full ahead")
    assert "no longer yours" in mate.content and chosen(mate).startswith("A2")


async def test_the_panel_outlives_a_restart(discord_, store, referee):
    async with running_bot(discord_, referee):
        club = Club(discord_)
        await club.begin()
        panel = await open_panel(club, club.ann)
        await pick(club.ann, panel, "A2", WHO)
        await pick(club.ann, panel, "Shooting")
    async with running_bot(discord_, with_battles(Referee(store, Threads(), rulesets()))):
        await pick(club.ann, panel, "Hold fire")
        assert await draft_of(club, referee, club.ann) == "A2 hold fire"


async def test_a_press_from_before_a_rewind_is_refused(club, referee):
    ann = club.ann
    await club.begin(opponent="computer")
    first = await open_panel(club, ann)
    await club.ask(ann, "orders", text="all hold", ready=True)
    await club.post(1)
    second = await open_panel(club, ann)
    await club.ask(ann, "gm rewind", turn=1)
    restored = await draft_of(club, referee, ann)
    for panel in (first, second):
        await ann.click(panel, "Full ahead")
        assert list(panel.buttons) == ["Orders for this turn"]
    assert await draft_of(club, referee, ann) == restored


async def test_a_fleet_deploys_by_touch(club, referee):
    ann = club.ann
    await club.ask(
        ann, "battle new", ruleset="ancient", opponent="computer", options="deploy=players"
    )
    opening = await club.channel.next_message(lambda m: "Order by touch" in m.buttons)
    assert (await ann.click(opening, "Orders")).form.title == "Orders for the deployment"
    assert "once the fleets are" in (await club.ask(ann, "gm correct", text="A1 crew=3")).content
    panel = await ann.click(opening, "Order by touch")
    await pick(ann, panel, "All ships", WHO)
    await pick(ann, panel, "Centre")
    await ann.click(panel, "◂ West")
    assert "Draft for the deployment saved" in panel.content
    await ann.click(panel, "Post orders")
    await club.channel.next_message(lambda m: "are deployed" in m.content)
    assert (await snapshot_of(club, referee)).step.orders["A"].startswith("A1 at ")


async def test_a_press_is_not_lost_when_the_map_cannot_be_drawn(club, referee, monkeypatch):
    await club.begin()
    panel = await open_panel(club, club.ann)
    monkeypatch.setattr("bot.features.battles.seen_battle.draw_map", lambda scene: 1 / 0)
    await club.ann.click(panel, "Full ahead")
    assert "A1 ahead full" in panel.content and "Post orders" in panel.buttons


async def test_the_map_is_sent_again_only_when_it_has_changed(club):
    ann = club.ann
    await club.begin()
    panel = await open_panel(club, ann)
    (first,) = panel.message.attachments
    await pick(ann, panel, "A2", WHO)
    await pick(ann, panel, "Any enemy")
    assert panel.message.attachments == [first] and labels(panel)[0].startswith("B")
    await club.ask(ann, "orders", text="A3 ahead 2")
    await pick(ann, panel, "◂ Back")
    (second,) = panel.message.attachments
    await ann.click(panel, "Zoom in")
    assert len({drawn(first.data), drawn(second.data), panel.files["preview.png"]}) == 3


async def test_the_enemys_reach_is_shaded_on_request(club):
    await club.begin()
    preview = await club.ask(club.ann, "orders", text="all attack")
    plain = preview.files["preview.png"]
    await club.ann.click(preview, "Show enemy reach")
    assert preview.files["preview.png"] != plain and "shaded red" in preview.text
    await club.ann.click(preview, "Hide enemy reach")
    assert preview.files["preview.png"] == plain and "shaded red" not in preview.text


async def test_the_panel_keeps_the_enemys_reach_shaded_until_it_is_hidden(club):
    await club.begin()
    panel = await open_panel(club, club.ann)
    plain = panel.files["preview.png"]
    await pick(club.ann, panel, "Show enemy reach")
    assert panel.files["preview.png"] != plain
    await club.ann.click(panel, "Zoom in")
    assert "shaded red" in panel.text
    await club.ann.click(panel, "Zoom out")
    await pick(club.ann, panel, "Hide enemy reach")
    assert panel.files["preview.png"] == plain


async def test_one_ship_or_all_are_sent_at_the_nearest_enemy(club):
    await club.begin()
    panel = await open_panel(club, club.ann)
    await pick(club.ann, panel, "Attack the nearest enemy")
    assert "Wrote `A1 attack nearest`" in panel.text
    await pick(club.ann, panel, "All ships", WHO)
    await pick(club.ann, panel, "Each attacks the nearest enemy")
    assert "Wrote `A2 attack nearest; A3 attack nearest`" in panel.text

"""Man O' War through the real client, to the end, in each way of taking turns."""

import re


async def begin(club, options):
    await club.ask(club.ann, "battle new", ruleset="manowar", options=options)
    await club.ask(club.bob, "battle join")
    return await club.post(0)


async def test_a_simultaneous_battle_runs_to_its_end(club):
    opening = await begin(club, "limit=2 wind=north")
    assert "acts first" in opening.content and "to the north" in opening.content
    refused = await club.ask(club.ann, "orders", text="A1 ahead 20")
    assert "under sail" in refused.content and refused.files
    await club.play(1, "all attack B1", "all attack A1")
    end = await club.play(2, "all always fight on", "all aim low")
    assert re.search("wins|drawn", end.content) and "Dice secret" in end.content
    assert "moves under" in (await club.ask(club.ann, "battle report", turn=1)).text
    assert "Template" in (await club.ask(club.cat, "roster", ship="A1")).text


async def test_an_alternating_battle_waits_on_one_side_at_a_time(club):
    post = await begin(club, "limit=1 turns=alternating")
    players = {club.ann.id: (club.ann, "all attack B1"), club.bob.id: (club.bob, "all attack A1")}
    for heading in ("turn 1 so far**", "turn 1**"):
        (owing,) = post.pings
        member, orders = players.pop(owing)
        await club.ask(member, "orders", text=orders, ready=True)
        post = await club.channel.next_message(lambda m, h=heading: h in m.content.split("\n")[0])
    assert "Night falls after turn 1" in post.content

"""Trierarch in each of its turn modes, through the real client."""

import re


async def begin(club, turns):
    options = f"limit=3 turns={turns}"
    await club.ask(club.ann, "battle new", ruleset="trierarch", scenario="chios", options=options)
    await club.ask(club.bob, "battle join")
    opening = await club.post(0)
    assert len(re.findall(r"has 🎲\d PIP", opening.content)) == 2
    return opening


def orders(club):
    return {club.ann.id: (club.ann, "A1-A5 attack B3"), club.bob.id: (club.bob, "B1-B5 attack A3")}


async def test_a_simultaneous_battle_runs_to_its_end(club):
    post = await begin(club, "simultaneous")
    preview = await club.ask(club.ann, "orders", text="A1-A5 attack B3")
    assert "1 spent" in preview.text and preview.files
    assert "No orders: 8 ships, A6 to A13." in preview.text
    await club.ask(club.ann, "ready")
    await club.ask(club.bob, "orders", text="B1-B5 ahead full", ready=True)
    for turn in (1, 2):
        post = await club.post(turn)
        assert post.pings == {club.ann.id, club.bob.id} and post.files
        for member in (club.ann, club.bob):
            await club.ask(member, "ready")
    post = await club.post(3)
    assert re.search(r"has 🎲\d PIP", (await club.ask(club.cat, "battle report", turn=1)).text)
    assert re.search("wins|drawn", post.content) and "Orders" not in post.buttons
    assert re.search(r", \d+ to \d+\.|sinks|No blow lands", post.content)
    report = await club.cat.click(post, "Full report")
    text = report.text + b"".join(report.files.values()).decode()
    assert re.search(r"\(🎲\d \+\d (boarders|leviathans)", text)


async def test_an_alternating_battle_runs_to_its_end(club):
    post, movers = await begin(club, "alternating"), []
    players = orders(club)
    while "Orders" in post.buttons:
        (mover,) = post.pings
        member, text = players[mover]
        idler = club.bob if member is club.ann else club.ann
        assert "not your side's move" in (await club.ask(idler, "ready")).content
        seen = {message.id for message in club.channel.messages}
        if mover in movers:
            await club.ask(member, "ready")
        else:
            await club.ask(member, "orders", text=text, ready=True)
        movers.append(mover)
        post = await club.channel.next_message(lambda message, seen=seen: message.id not in seen)
    assert len(movers) >= 5 and len(set(movers[::2])) == len(set(movers[1::2])) == 1
    assert re.search("wins|drawn", post.content)


async def test_the_preview_gives_each_group_of_one_order_its_own_line(postal):
    await postal.says(postal.ann, "battle new", ruleset="trierarch", opponent="computer")
    preview = await postal.says(postal.ann, "orders", text="all ahead 1")
    named = re.findall(r"^\*\*(.*)\*\*: ahead 1", preview, re.MULTILINE)
    assert "A1, A2, A3, A4, A5" in named and "A6, A7, A8, A9" in named

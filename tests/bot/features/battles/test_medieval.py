"""A medieval battle, through the real client."""

import re


async def test_svolder_is_fought_to_nightfall(club):
    await club.ask(club.ann, "battle new", ruleset="medieval", options="limit=3")
    await club.ask(club.bob, "battle join")
    assert "The wind" in (await club.post(0)).content
    refused = await club.ask(club.ann, "orders", text="A1 ahead 2")
    assert "A1 is lashed to A2" in refused.text and "A1 unlash" in refused.text
    for turn in (1, 2, 3):
        post = await club.play(turn, "all hold", "B1-B3 attack A1; B4-B6 attack A5")
        assert list(post.files) == [f"turn-{turn:02}.png"]
    assert re.search("Night falls after turn 3.*(wins|drawn)", post.content)
    assert "Dice secret" in post.content
    report = await club.ask(club.cat, "battle report")
    assert "shoots arrows" in report.text + b"".join(report.files.values()).decode(errors="ignore")

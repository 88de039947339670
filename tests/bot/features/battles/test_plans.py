"""A plan through Discord: pressed, previewed, carried on, and told to its own side alone."""

from tests.bot.features.orders.thumbs import open_panel, pick


async def test_a_plan_goes_on_and_only_its_player_is_told(postal):
    await postal.begin()
    post = await postal.play("A1 hold then to 11.37,9 facing north", "B1 hold")
    assert "goes on to “to 11.37,9 facing 0”" in (await postal.ann.click(post, "Full report")).text
    preview = await postal.says(postal.ann, "orders")
    assert "goes on to" in preview and "to end on a heading of 0° (carried over)" in preview
    for other in (postal.bob, postal.cat):
        assert "11.37" not in (await other.click(post, "Full report")).text
    assert "11.37" not in post.text + await postal.says(postal.bob, "orders")


async def test_a_condition_is_added_by_touch(postal):
    await postal.begin()
    panel = await open_panel(postal.club, postal.ann)
    for label in ("Plans", "If", "Any enemy", "…is within 4", "Evade"):
        panel = await pick(postal.ann, panel, label)
    assert "evades the enemy if an enemy is within 4, otherwise holds" in panel.text
    assert "Now no enemy is within 4, so “hold”" in panel.text

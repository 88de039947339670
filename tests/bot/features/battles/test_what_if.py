"""`/whatif` and its buttons, through Discord."""

from tests.bot.features.orders import thumbs
from tests.bot.harness import query


def stored(tmp_path):
    tables = ("games", "steps", "drafts", "seats")
    return [query(tmp_path / "navarch.db", f"SELECT * FROM {each}") for each in tables]


async def test_it_changes_nothing_and_knows_nothing_of_the_enemys_draft(club, tmp_path):
    await club.begin()
    await club.play(1, "all attack", "all attack")
    first = await club.ask(club.ann, "whatif")
    assert "What if the enemy comes on?" in first.text and "36 trials" in first.text
    await club.ask(club.bob, "orders", text="all back full")
    before = stored(tmp_path)
    second = await club.ask(club.ann, "whatif", enemy="comes on")
    assert (second.text, second.files) == (first.text, first.files)
    assert stored(tmp_path) == before


async def test_it_is_reached_by_touch_and_leads_back_to_the_draft(postal):
    await postal.begin()
    ann = postal.ann
    preview = await postal.club.ask(ann, "orders", text="A1 ahead 2")
    await ann.click(preview.message, "What if…")
    assert "comes on?" in preview.message.content
    await ann.click(preview.message, "Holds")
    assert "holds?" in preview.message.content and "No blow falls" in preview.message.content
    form = await ann.click(preview.message, "Type their orders")
    typed = await ann.submit(form.form, "B1 ahead 2\nB9 hold")
    assert typed.ephemeral and "`B1 ahead 2`" in typed.text and "❌ “B9 hold”" in typed.text
    assert "With no trial orders: B2, B3" in typed.text
    await ann.click(preview.message, "Back to my orders")
    assert "Draft for turn 1 saved" in preview.message.content


async def test_a_spectator_and_a_deploying_player_are_refused(postal):
    await postal.begin(options="deploy=players")
    assert "no seat" in await postal.says(postal.cat, "whatif")
    assert "still deploying" in await postal.says(postal.ann, "whatif", text="B1 hold")


async def test_the_touch_panel_offers_it(postal):
    await postal.begin()
    panel = await thumbs.open_panel(postal.club, postal.ann)
    assert "comes on?" in (await thumbs.pick(postal.ann, panel, "What if")).content


async def test_trial_orders_are_echoed_briefly_and_refused_in_the_players_words(postal):
    await postal.begin()
    tried = await postal.says(postal.ann, "whatif", text="B1 rams my flagship; all hold")
    assert "“B1 rams my flagship”: You have no flagship" in tried and "`B1-B3 hold`" in tried

"""How well the computer plays, and for whom."""

import pytest

from bot.archive.export import read_export
from bot.archive.verify import verify
from rules.battle.ruleset import Ruleset
from rules.campaign.game import Campaign
from rules.catalogue import rulesets
from tests.bot import campaigning

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war


@pytest.fixture
def asked(monkeypatch):
    """Each call on an admiral: the side, the level, and whether he has a stream."""
    calls = []

    def spy_on(kind):
        real = kind.suggest

        def suggest(self, view, units, level="normal", stream=None):
            calls.append((view.side, level, stream is not None))
            return real(self, view, units, level, stream)

        monkeypatch.setattr(kind, "suggest", suggest)

    spy_on(Ruleset)
    spy_on(Campaign)
    return calls


async def concede(postal):
    await postal.press(postal.ann, await postal.club.ask(postal.ann, "battle concede"), "Concede")


async def test_a_level_seats_the_computer_and_its_game_verifies(postal, asked):
    await postal.says(postal.ann, "battle new", ruleset="ancient", level="hard")
    assert "the computer (hard)" in postal.last.text
    for _ in range(2):
        await postal.says(postal.ann, "orders", text="all attack", ready=True)
    assert asked == [("B", "hard", True)] * 2
    assert "the computer (hard)" in await postal.says(postal.ann, "battle status")
    await concede(postal)
    (data,) = (await postal.club.ask(postal.ann, "battle export")).files.values()
    assert verify(read_export(data), rulesets()).status == "sound"


async def test_a_lobby_keeps_its_level_for_a_side_that_nobody_takes(postal, asked):
    await postal.says(postal.ann, "battle new", ruleset="ancient", level="easy", opponent="player")
    assert "gives the computer (easy)" in postal.last.text
    await postal.says(postal.ann, "battle start")
    await postal.says(postal.ann, "ready")
    assert asked == [("B", "easy", True)]


async def test_a_stand_in_plays_at_normal(postal, asked):
    await postal.begin(level="easy", opponent="player", deadline="24h", silent="computer")
    for _ in range(2):
        await postal.says(postal.ann, "ready")
        await postal.wait(25)
    await postal.says(postal.ann, "battle start")
    await postal.says(postal.ann, "ready")
    assert "the computer (normal)" in await postal.says(postal.ann, "battle status")
    assert asked == [("B", "normal", True)] * 3


async def test_suggestions_depend_on_neither_the_level_nor_the_secret(postal, asked):
    drafts = set()
    for level in ("easy", "hard"):
        await postal.says(postal.ann, "battle new", ruleset="ancient", level=level)
        panel = await postal.press(postal.ann, postal.last, "Order by touch")
        await postal.press(postal.ann, panel, "Suggest orders")
        snapshot = await postal.look()
        drafts.add(snapshot.draft(snapshot.seats[0]).text)
        await concede(postal)
    assert len(drafts) == 1 and "A1" in drafts.pop()
    assert set(asked) == {("A", "normal", False)}


async def test_the_record_keeps_levels_apart_after_a_game_is_deleted(postal, store):
    await postal.says(postal.ann, "learn", ruleset="ancient")
    await concede(postal)
    for level in ("easy", "normal"):
        await postal.says(postal.ann, "battle new", ruleset="ancient", level=level)
        await concede(postal)
    record = await postal.says(postal.ann, "battle record")
    assert record.endswith(
        "against the computer, won 0, lost 1; against the easy computer, won 0, lost 2"
    )
    async with store.write() as transaction:
        for game_id in (1, 2, 3):
            await transaction.games.delete(game_id)
    assert await postal.says(postal.ann, "battle record") == record


async def test_a_campaigns_level_holds_on_the_chart_and_in_its_battles(war, asked, monkeypatch):
    monkeypatch.setattr(
        "rules.campaign.computer.admiral.command", lambda *given: "B1 sail Crown Isle"
    )
    await war.declare(players=1, factions=2, level="easy")
    assert "the computer (easy)" in await war.says(war.ann, "campaign status")
    await war.season("A1 sail Crown Isle")
    assert asked == [("B", "easy", True)]
    (thread,) = war.channel.threads
    await war.within(thread, war.ann, "ready")
    assert [level for _, level, _ in asked] == ["easy", "easy"]

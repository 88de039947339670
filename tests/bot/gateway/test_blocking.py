import pytest

from bot.settings import read_settings
from rules.errors import Refusal
from tests.bot.harness import Club, query, running_bot
from tests.bot.timing import Postal

ONE, TWO = 80351110224678912, 1234567890123456789


@pytest.mark.parametrize("typed", ["{},{}", " {} ; {}, ", "<@{}> <@!{}>", '["{}", {}]'])
def test_ids_are_read_however_they_are_parted(typed, monkeypatch):
    monkeypatch.setenv("NAVARCH_BLOCKED", typed.format(ONE, TWO))
    assert read_settings().navarch_blocked == {ONE, TWO}


@pytest.mark.parametrize("typed", ["pest#1234", "42", f"{ONE}{TWO}"])
def test_what_is_no_id_is_refused(typed, monkeypatch):
    monkeypatch.setenv("NAVARCH_BLOCKED", f"{ONE},{typed}")
    with pytest.raises(Refusal, match=f"NAVARCH_BLOCKED is wrong: '{typed[:30]}' is not"):
        read_settings()


async def test_a_blocked_user_can_only_be_forgotten(no_maps, discord_, referee, tmp_path):
    club, path = Club(discord_), tmp_path / "navarch.db"
    ann = club.ann
    async with running_bot(discord_, referee) as bot:
        await club.begin()
        await club.ask(ann, "fleet new", name="Rome", ruleset="ancient", ships="2 triremes")
        preview = await club.ask(ann, "orders", text="A1 ahead 3")
        form, page = await ann.click(preview, "Edit orders"), await club.ask(ann, "help")
        assert await ann.autocomplete(club.channel, "fleet show", "fleet")
        bot.blocked = frozenset({ann.id})
        for reply in (
            await club.ask(ann, "ready"),
            await ann.dm_command("roll", dice="2d6"),
            await ann.click(preview, "Post orders"),
            await ann.submit(form.form, "A1 ahead 1"),
            await ann.select(page, ["privacy"]),
        ):
            assert reply.ephemeral and "My host has blocked you" in reply.text
        assert not await ann.autocomplete(club.channel, "fleet show", "fleet")
        assert query(path, "SELECT text, ready FROM drafts") == [("A1 ahead 3", 0)]
        assert "blocked" not in (await club.ask(club.bob, "ready")).text
        await ann.click(await ann.dm_command("forget-me"), "Delete my data")
        assert query(path, "SELECT * FROM fleets") == []


async def test_the_setting_blocks_a_server_and_no_other(child, discord_):
    club, other = Club(discord_), discord_.new_guild()
    await child.start(NAVARCH_BLOCKED=str(club.channel.guild.id))
    assert "blocked this server" in (await club.ask(club.ann, "help")).text
    assert "blocked" not in (await club.ann.dm_command("help")).text
    assert "blocked" not in (await other.member("Dan").command(other.channel(), "help")).text


async def test_nobody_misses_a_turn_while_their_server_is_blocked(
    no_maps, hourglass, discord_, referee, tmp_path
):
    postal = Postal(Club(discord_), referee)

    def clock_runs():
        return query(tmp_path / "navarch.db", "SELECT 1 FROM clocks WHERE deadline")

    async with running_bot(discord_, referee):
        await postal.begin()
        await postal.says(postal.ann, "ready")
    assert clock_runs()
    async with running_bot(discord_, referee, blocked=frozenset({postal.guild.id})):
        await discord_.until(lambda: not clock_runs())
        await postal.wait(24 * 7)
    assert not postal.club.posts(1)
    async with running_bot(discord_, referee):
        await discord_.until(lambda: postal.told("Orders can be given again"))
        assert clock_runs()
        await postal.says(postal.bob, "ready")
        await postal.club.post(1)

"""`/house`, and what a server's own rules then serve."""

import pytest

from tests.bot.harness import Club
from tests.rules.house.test_files import ADDED, SKIRMISH

MAGAZINES = 'game = "manowar"\ntables.critical = [[2, "magazine"]]'


@pytest.fixture
def boss(club):
    return club.channel.guild.member("Boss", manager=True)


def club_in(guild, server):
    club = Club(server)
    club.channel, club.ann = guild.channel(), guild.member("Ann")
    return club


@pytest.fixture
def elsewhere(club, discord_):
    return club_in(discord_.new_guild(), discord_)


async def upload(club, member, text, **options):
    return await club.ask(member, "house upload", file=("house.toml", text.encode()), **options)


async def book_in(club, referee):
    async with referee.store.read() as transaction:
        return referee.position(await transaction.games.in_channel(club.channel.id)).book()


async def test_a_download_is_changed_uploaded_shown_and_reset(club, boss):
    standard = (await club.ask(club.ann, "house download", ruleset="ancient")).files
    text = standard["ancient-house-rules.toml"].decode().replace("crew = 20 ", "crew = 25 ")
    assert "classes.trireme.crew: 25 (was 20)" in (await upload(club, boss, text)).text
    assert "**ancient**: 1 change" in (await club.ask(club.ann, "house show")).text
    assert "25 (was 20)" in (await club.ask(club.ann, "house show", ruleset="ancient")).text
    assert "25" in (await club.ann.command(club.channel, "ship", name="trireme")).text
    ours = await club.ask(club.ann, "house download", ruleset="ancient")
    assert list(ours.files.values()) == [text.encode()]

    asked = await club.ask(boss, "house reset", ruleset="ancient")
    assert "1 change" in (await club.ask(club.ann, "house show")).text
    await boss.click(asked, "Remove the house rules")
    assert list(asked.files.values()) == [text.encode()]
    assert (await club.ask(club.ann, "house download", ruleset="ancient")).files == standard


async def test_only_a_manager_changes_them_and_a_bad_file_changes_nothing(club, boss):
    assert "Manage Server" in (await upload(club, club.ann, MAGAZINES)).text
    await upload(club, boss, MAGAZINES)
    assert "Manage Server" in (await club.ask(club.ann, "house reset", ruleset="manowar")).text
    for text, why in {
        'game = "manowar"\nsquadron = 0\n"@everyone" = 1': '"\\@everyone": is not a key',
        "squadron = 2": "Say which rule set",
        "#" * 300_000: "256 KiB",
    }.items():
        refused = (await upload(club, boss, text)).text
        assert "Nothing was changed" in refused and why in refused
    asked = await club.ask(boss, "house reset", ruleset="manowar")
    replaced = await upload(club, boss, "squadron = 3\nextra_card = 30", ruleset="manowar")
    assert list(replaced.files.values()) == [MAGAZINES.encode()]
    assert "have changed since" in (await boss.click(asked, "Remove the house rules")).text
    asked = await club.ask(boss, "house reset", ruleset="manowar")
    boss.permissions.manage_guild = False
    assert "Manage Server" in (await boss.click(asked, "Remove the house rules")).text


async def test_a_replaced_critical_table_serves_that_server_s_new_battles_alone(
    club, boss, referee, discord_, elsewhere
):
    earlier = club_in(club.channel.guild, discord_)
    await earlier.ask(earlier.ann, "battle new", ruleset="manowar", opponent="computer")
    await upload(club, boss, MAGAZINES)
    await upload(club, boss, "ironclad.boiler_explodes = 2", ruleset="criticals")
    for each in (club, elsewhere):
        await each.ask(each.ann, "battle new", ruleset="manowar", opponent="computer")
    assert "house rules" in (await club.post(0)).content
    assert "house rules" not in (await elsewhere.post(0)).content

    ours = await book_in(club, referee)
    assert ours.tables.critical == ((2, "magazine"),)
    assert ours.criticals.ironclad.boiler_explodes == 2
    for other in (elsewhere, earlier):
        theirs = await book_in(other, referee)
        assert len(theirs.tables.critical) == 8 and theirs.criticals.ironclad.boiler_explodes == 6

    async def rolled(where):
        roll = {"procedure": "manowar.critical", "dice": "3,4"}
        return (await where.ann.command(where.channel, "resolve", **roll)).text

    assert "magazine explodes" in await rolled(club)
    assert "below the waterline" in await rolled(elsewhere)


async def test_an_added_scenario_and_class_are_offered_and_fought_with(club, boss, elsewhere):
    skirmish = SKIRMISH.replace('"trireme"', '"octeres"').replace("by chance", "**@everyone**")
    await upload(club, boss, ADDED["ancient"] + skirmish, ruleset="ancient")

    async def offered(where):
        asked = where.ann.autocomplete(where.channel, "battle new", "scenario", "lipara")
        return str(await asked)

    assert "skirmish" in await offered(club) and "skirmish" not in await offered(elsewhere)
    post = await club.begin(scenario="skirmish")
    assert "\\*\\*\\@everyone" in post.content and post.files
    assert "**A1 Fides**: octeres" in (await club.ask(club.ann, "roster")).text
    await club.play(1, "Fides ahead 3.5", "Tanit ram Fides")


async def test_a_rule_says_when_its_figures_are_not_those_in_force(postal, boss):
    club = postal.club

    async def warning(topic="ancient 1.3"):
        return "".join((await postal.says(club.ann, "rules", topic=topic)).split("⚠️")[1:])

    await postal.begin()
    await upload(club, boss, 'game = "ancient"\nclasses.trireme.crew = 25')
    assert not await warning()
    club.channel = postal.guild.channel()
    assert "This server has its own" in await warning() and not await warning("medieval 1.1")
    await postal.begin()
    assert "This battle uses the server's own" in await warning()

import asyncio

import pytest

from bot.features.fleets.roster import roster
from bot.referee.asker import Asker
from bot.store.tables.fleets import MOST_FLEETS
from bot.store.tables.house_rules import House
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from tests.render.pdf import pages_of
from tests.rules.fleets.lists.test_builders import EMPIRE, xml, zipped

ROME = '2x Trireme; quinquereme with corvus "Victoria"'


@pytest.fixture
def ann(club):
    async def ask(command, **options):
        return await club.ask(club.ann, f"fleet {command}", **options)

    return ask


@pytest.fixture
async def rome(ann):
    return await ann("new", name="Rome", ruleset="ancient", ships=ROME)


@pytest.fixture
def saved(club, store):
    async def find(name="Rome"):
        async with store.read() as transaction:
            return (await transaction.fleets.find(club.ann.id, name)).fleet

    return find


async def test_a_fleet_is_built_totalled_and_shown(ann, rome):
    assert "3 ships, 18 points" in rome.text and "It may fight" in rome.text
    added = await ann("add", fleet="rome", ships="quadrireme", count=2, fittings="bolt thrower")
    assert "5 ships, 34 points" in added.text
    assert "4 ships, 24 points" in (await ann("remove", fleet="Rome", ship="victoria")).text
    assert "2 ships, 16 points" in (await ann("remove", fleet="Rome", ship="2 triremes")).text
    await ann("rename", fleet="Rome", ship="2", name="L’Orient")
    await ann("rename", fleet="Rome", name="Ostia")
    shown = await ann("show", fleet="Ostia")
    assert "2. **L’Orient**: quadrireme with bolt thrower (8)" in shown.text
    assert shown.files["roster.png"].startswith(b"\x89PNG")
    assert "**Ostia**: ancient, 2 ships" in (await ann("list")).text


async def test_a_work_in_progress_is_saved_with_its_reasons(ann, rome, saved):
    edited = await ann("edit", fleet="Rome", ship="1", fittings="corvus", points=15)
    assert "may not fight" in edited.text and "only a quinquereme" in edited.text
    assert "4 points over the limit of 15" in edited.text
    assert (await saved()).ships[0].fittings == ("corvus",)
    assert (
        "It may fight"
        in (await ann("edit", fleet="Rome", ship="1", fittings="none", points=0)).text
    )


async def test_the_flag_moves_and_each_game_has_its_own_traits(ann, rome, saved):
    told = (await ann("edit", fleet="Rome", ship="Victoria", rank="flagship")).text
    assert told.startswith("Changed Victoria (quinquereme with corvus, flagship).")
    await ann("edit", fleet="Rome", ship="1", rank="flagship", **{"class": "bireme"})
    ships = (await saved()).ships
    assert [(s.kind, s.rank) for s in ships[::2]] == [("bireme", "flagship"), ("quinquereme", None)]
    assert "have no quality" in (await ann("edit", fleet="Rome", ship="1", quality=2)).text
    await ann("new", name="Rhodes", ruleset="trierarch", ships="rammers")
    assert "2.6 of 24" in (await ann("edit", fleet="Rhodes", ship="1", quality=3)).text
    await ann("new", name="Hold", ruleset="manowar", ships="ironclad; 3 monitors")
    await ann("edit", fleet="Hold", ship="2", squadron="Forge")
    assert "325 of 1000" in (await ann("edit", fleet="Hold", ship="1", cards=1)).text
    assert (await saved("Hold")).ships[1].traits == {"squadron": "Forge"}


async def test_a_fleet_is_built_by_buttons_and_forms(club, rome, saved):
    more = (await club.ann.click(rome, "Add ships")).form
    assert "5 ships" in (await club.ann.submit(more, "bireme\nbireme")).text
    stale = (await club.ann.click(rome, "Edit list")).form
    whole = (await club.ann.command(club.channel, "fleet edit", fleet="Rome")).form
    before = await saved()
    await club.ann.submit(whole)
    assert await saved() == before
    refused = await club.ann.submit(stale, "pirate")
    assert "has changed" in refused.text and "pirate" in refused.text
    shown = await club.ann.click(rome, "Show")
    assert "**Cost**: 10 points" in (await club.ann.select(shown, ["3. Victoria"])).text


async def test_additions_at_the_same_moment_are_all_kept(ann, rome, saved):
    await asyncio.gather(*(ann("add", fleet="Rome", ships="bireme") for _ in range(3)))
    assert len({ship.name for ship in (await saved()).ships}) == 6


async def test_deleting_asks_first_and_old_buttons_do_not_reach_a_later_fleet(
    club, ann, rome, saved
):
    await club.ann.click(await ann("delete", fleet="Rome"), "Keep")
    asked = await ann("delete", fleet="Rome")
    assert len((await saved()).ships) == 3
    await club.ann.click(asked, "Delete")
    assert "is deleted" in asked.text and "no saved fleets" in (await ann("list")).text
    await ann("new", name="Rome", ruleset="ancient")
    assert "has been deleted" in (await club.ann.click(rome, "Show")).text


async def test_a_fleet_is_private_until_shared_and_then_only_in_that_server(
    club, referee, ann, rome
):
    bob = Asker(club.channel.guild.id, club.channel.id, club.bob.id)

    async def hidden(asker):
        for ship, player in (
            ("Victoria", None),
            ("Victorria", None),
            (None, club.ann.id),
            (None, None),
        ):
            with pytest.raises(Refusal) as refused:
                await roster(referee, asker, ship, player)
            assert "Did you mean" not in str(refused.value)

    await club.ann.dm_command("fleet share", fleet="Rome")
    await hidden(bob)
    await hidden(Asker(0, 1, club.bob.id))
    assert "no fleet called" in (await club.ask(club.bob, "fleet show", fleet="Rome")).text
    post = await club.ann.command(club.channel, "fleet share", fleet="Rome")
    assert not post.ephemeral and not post.buttons and not post.pings
    assert "**Rome**" in (await roster(referee, bob, None, club.ann.id)).text
    assert "Quinquereme with corvus" in (await roster(referee, bob, "vict", None)).text
    assert "Victoria" in (await club.bob.select(post, ["3. Victoria"])).text
    await hidden(Asker(bob.guild_id + 1, 1, club.bob.id))
    await ann("share", fleet="Rome", stop=True)
    await hidden(bob)
    assert "no longer shared" in (await club.bob.select(post, ["3. Victoria"])).text


async def test_the_roster_offers_a_choice_between_namesakes(club, referee, ann, rome):
    await ann("new", name="Sluys", ruleset="medieval", ships='cog "Victoria"')
    asker = Asker(club.channel.guild.id, club.channel.id, club.ann.id)
    found = await roster(referee, asker, "victoria", None)
    assert [pick.note for pick in found.rows[0].picks] == ["quinquereme in Rome", "cog in Sluys"]
    assert (await roster(referee, asker, None, None)).text.count("private") == 2


@pytest.mark.parametrize("form", ["text", "csv", "json"])
async def test_an_export_is_imported_as_the_same_fleet(club, ann, rome, saved, store, form):
    (file,) = (await ann("export", fleet="Rome", format=form)).files.items()
    await club.bob.dm_command("fleet import", file=file)
    async with store.read() as transaction:
        imported = await transaction.fleets.find(club.bob.id, "Rome")
    assert imported.fleet == await saved()
    assert "**Rome 2**" in (await ann("import", file=file)).text


async def test_damage_sheets_are_a4_pages_in_black_on_white(club, ann):
    await ann("new", name="../Sluys", ruleset="medieval", ships="5 cogs")
    shown = await ann("show", fleet="sluys")
    pages = list(pages_of((await club.ann.select(shown, ["pdf"], menu=1)).files["sluys.pdf"]))
    assert len(pages) == 2
    for box, page in pages:
        assert [round(each) for each in box] == [0, 0, 595, 842]
        assert 0.005 < page.histogram()[0] / (page.width * page.height) < 0.12


async def test_a_failed_import_or_addition_changes_nothing(ann, rome, saved):
    before = await saved()
    failed = await ann("import", file=("x.csv", b"Class;Qty\nbireme;1\nzeppelin;2\n"))
    assert "Nothing was imported" in failed.text and "Row 3" in failed.text
    assert "over 1 MiB" in (await ann("import", file=("x.csv", bytes(2**20 + 1)))).text
    assert "already have" in (await ann("import", text="bireme", name="ROME")).text
    assert "bireme; zeppelin" in (await ann("add", fleet="Rome", ships="bireme; zeppelin")).text
    assert "200 ships at most" in (await ann("add", fleet="Rome", ships="198 biremes")).text
    assert await saved() == before and (await ann("list")).text.count("\n- ") == 1


async def test_a_list_is_pasted_into_a_form(club, saved):
    form = (await club.ann.dm_command("fleet import")).form
    reply = await club.ann.submit(form, "Type\tQty\tPainted\ncog\t2\tyes", "Hansa")
    assert "Column “Painted” was left out" in reply.text
    assert [ship.kind for ship in (await saved("Hansa")).ships] == ["cog", "cog"]


async def test_names_stay_text_and_the_largest_fleet_fits(club, ann):
    name = "@everyone **x** ||y|| <@1>"
    await ann("new", name=name, ruleset="ancient", ships=f'200 biremes "{name}"')
    post = await club.ann.command(club.channel, "fleet share", fleet=name)
    assert post.content.count(r"\@everyone \*\*x\*\* \|\|y\|\| \<\@1\>") == 2 and not post.pings
    assert "200. " in post.files["fleet.txt"].decode()


async def test_autocomplete_offers_only_ones_own_fleets_and_what_fits_them(club, rome):
    async def values(member, command, option, typed, **options):
        offered = await member.autocomplete(club.channel, command, option, typed, **options)
        return [value for _, value in offered]

    assert await values(club.ann, "fleet show", "fleet", "ro") == ["Rome"]
    assert await values(club.bob, "fleet show", "fleet", "ro") == []
    assert await values(club.ann, "fleet edit", "ship", "vic", fleet="Rome") == ["3. Victoria"]
    assert await values(club.bob, "fleet edit", "ship", "", fleet="Rome") == []
    assert await values(club.ann, "fleet edit", "class", "merc", fleet="Rome") == ["merchantman"]
    assert await values(club.ann, "fleet add", "ships", "3x merc", fleet="Rome") == [
        "3x merchantman"
    ]
    offered = await values(club.ann, "fleet add", "fittings", "corvus, bo", fleet="Rome")
    assert offered == ["corvus, bolt-thrower"]


OCTERES = """
[classes.trireme]
points = 5

[classes.octeres]
crew = 70
ahead = 3
astern = 1
pivot = 60
size = 5
points = 12
hull = [2, 0.8]
silhouette = { oars = 12, banks = 5, towers = 2 }
"""


async def test_a_servers_house_rules_serve_its_look_ups_and_fleets_alone(club, store, ann, rome):
    async with store.write() as transaction:
        await transaction.houses.put(club.channel.guild.id, House("ancient", OCTERES, 0))
    card = await club.ask(club.ann, "ship", name="octere")
    assert "**Crew**: 70" in card.text and "from this server's house rules" in card.text
    assert "have changed these figures" in (await club.ask(club.ann, "ship", name="trireme")).text
    assert "4 ships, 32 points" in (await ann("add", fleet="Rome", ships="1 octeres")).text
    assert (await ann("export", fleet="Rome", format="pdf")).files["rome.pdf"].startswith(b"%PDF")
    elsewhere = await club.ann.dm_command("fleet show", fleet="Rome")
    assert "18 points" in elsewhere.text and "which these rules do not have" in elsewhere.text
    assert "Crew**: 70" not in (await club.ann.dm_command("ship", name="octeres")).text


async def test_a_player_may_keep_only_so_many_fleets(club, store, ann):
    async with store.write() as transaction:
        for number in range(MOST_FLEETS):
            await transaction.fleets.add(club.ann.id, FleetList(game="ancient", name=f"F{number}"))
    assert "the most allowed" in (await ann("new", name="More", ruleset="ancient")).text
    assert "F199" in (await ann("list")).text


async def test_an_import_says_which_ships_it_found(ann):
    assert "Imported 2× trireme and 1× quinquereme." in (await ann("import", text=ROME)).text


async def test_a_new_fleet_may_be_given_as_a_sentence(ann):
    said = "I'm bringing an Orc Hulk, flanked by two squadrons of Bigchukkas, for 500 points in all"
    reply = await ann("new", name="Waaagh", ruleset="manowar", ships=said)
    assert "7 ships, 450 of 1000" in reply.text
    assert "total of 500" in reply.text and "flanked by" in reply.text


async def test_a_builder_s_roster_is_imported_and_brought_to_battle(club, ann):
    reply = await ann("import", file=("patrol.rosz", zipped(xml(EMPIRE))))
    assert "10 ships, 800 of 900" in reply.text and "It may fight" in reply.text
    lobby = await club.ask(club.ann, "battle new", ruleset="manowar", fleet="Nordland Patrol")
    assert "Nordland Patrol" in lobby.text


async def test_a_sheet_takes_a_sentence(club):
    said = "an Orc Hulk, flanked by a squadron of Bigchukkas"
    sheet = await club.ann.dm_command("sheet new", game="manowar", ships=said)
    assert "A4" in sheet.text and "A5" not in sheet.text

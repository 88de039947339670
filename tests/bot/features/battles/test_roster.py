"""`/roster` answers with what fits the place."""

from tests.bot.features.battles.test_archive import concede


async def test_a_battle_then_a_sheet_then_saved_fleets(club):
    ann, bob, channel = club.ann, club.bob, club.channel
    await club.ask(ann, "fleet new", name="Rome", ruleset="ancient", ships='trireme "Lupa"')
    assert "Lupa" in (await ann.dm_command("roster")).text
    assert "shared no fleets" in (await club.ask(bob, "roster", player=ann)).text
    await ann.command(channel, "fleet share", fleet="Rome")
    assert "Lupa" in (await club.ask(bob, "roster", player=ann)).text
    assert (await bob.autocomplete(channel, "roster", "ship", "lu"))[0][1] == "Lupa"

    await club.begin()
    assert "no ship called" in (await club.ask(bob, "roster", ship="Lupa")).text
    await concede(club, bob)
    assert "Score" in (await club.ask(bob, "roster")).text
    assert "In **Rome**" in (await club.ask(bob, "roster", ship="Lupa")).text

    await ann.command(channel, "sheet new", game="medieval", ships='cog "Thomas"')
    assert "Thomas" in (await club.ask(bob, "roster")).text
    assert (await bob.autocomplete(channel, "roster", "ship", "tho"))[0][1] == "A1"


async def test_in_a_campaign_it_shows_the_askers_own_squadrons(club):
    club.channel.permissions.create_public_threads = True
    await club.ask(club.ann, "campaign new", ruleset="ancient", factions=2)
    await club.ask(club.bob, "campaign join")
    await club.channel.next_message(lambda message: "is open" in message.content)
    ours, theirs = [(await club.ask(each, "roster")).text for each in (club.ann, club.bob)]
    assert "A1" in ours and "A1" not in theirs and "B1" in theirs
    (_, ship), *_ = await club.ann.autocomplete(club.channel, "roster", "ship", "")
    assert ship in (await club.ask(club.ann, "roster", ship=ship)).text
    assert "shared no fleets" in (await club.ask(club.ann, "roster", player=club.bob)).text

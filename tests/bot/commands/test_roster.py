"""`/roster` answers with what fits the place."""

from tests.bot.commands.test_archive import concede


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

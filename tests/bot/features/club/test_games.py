"""`/club games`."""

from tests.bot.campaigning import no_charts, seeded, war  # noqa: F401


async def open_in(postal, place, member, **options):
    await member.command(place, "battle new", ruleset="ancient", **options)
    await postal.quiet()


async def test_a_seat_in_another_channel_is_found_and_taken(postal):
    ann, bob, cat, there = postal.ann, postal.bob, postal.cat, postal.guild.channel()
    assert "No game is open" in await postal.says(bob, "club games")
    await open_in(postal, there, ann, name="_Ours_", deadline="24h")
    await open_in(postal, postal.guild.channel(), ann, name="Kept", invite=cat)
    listing = await postal.club.ask(bob, "club games")
    assert f"### Open seats (1)\n**1.** **\\_Ours\\_** in <#{there.id}>" in listing.text
    assert "ancient" in listing.text and "24 hours" in listing.text
    assert list(listing.buttons) == ["Join 1: _Ours_"]
    assert "a seat kept for you" in await postal.says(cat, "club games")
    assert f"<#{there.id}>" in (await postal.press(bob, listing, "Join 1: _Ours_")).text
    assert "the fleets are in sight" in there.messages[-1].text
    assert f"{ann.mention} v {bob.mention}" in await postal.says(bob, "club games")

    await bob.click(await bob.command(there, "battle leave"), "Leave the battle")
    listing = await postal.club.ask(cat, "club games")
    assert "### Substitutes needed (1)" in listing.text
    assert "(B)" in (await postal.press(cat, listing, "Join 2: _Ours_")).text


async def test_a_fleet_is_brought_from_the_list(postal):
    bob, there = postal.bob, postal.guild.channel()
    await open_in(postal, there, postal.ann, points=400, name="Own")
    await postal.says(bob, "fleet new", name="Rome", ruleset="ancient", ships="2 triremes")
    asked = await bob.click(await postal.club.ask(bob, "club games"), "Join 1: Own")
    await bob.select(asked, asked.selects[0]["options"][0]["value"])
    assert "You command **Rome** (B)" in asked.text


async def test_only_what_the_asker_can_see_is_listed(postal):
    ann, bob, channel = postal.ann, postal.bob, postal.club.channel
    hidden, private, old = postal.guild.channel(), channel.thread(private=True), channel.thread()
    ann.say(private, postal.club.server.bot.mention)
    places = {"Hidden": hidden, "Inner": hidden.thread(), "Private": private, "Old": old}
    for name, place in places.items():
        await open_in(postal, place, ann, name=name)
    abroad = postal.club.server.new_guild()
    await open_in(postal, abroad.channel(), abroad.member("Dan"), name="Abroad")
    before = await postal.club.ask(bob, "club games")
    assert len(before.buttons) == 4 and "Abroad" not in before.text
    hidden.hide_from(bob)
    private.outsiders.add(bob)
    old.archived = True
    after = await postal.club.ask(bob, "club games")
    assert list(after.buttons) == ["Join 1: Old"] and "(1)" in after.text
    assert not any(name in after.text for name in ("Hidden", "Inner", "Private"))
    assert "cannot see" in (await bob.click(before, "Join 4: Hidden")).text


async def test_a_manager_is_told_what_is_stalled_and_why(postal):
    ann, boss = postal.ann, postal.guild.member("Boss", manager=True)
    await postal.begin(deadline="24h")
    gone = postal.guild.channel()
    await open_in(postal, postal.guild.channel(), ann, name="Lobby")
    await open_in(postal, gone, ann, name="Lost", opponent="computer", deadline="none")
    await open_in(postal, postal.guild.channel(), ann, opponent="computer", deadline="none")
    assert "Stalled" not in await postal.says(boss, "club games")
    gone.delete()
    barred = postal.guild.channel()
    await open_in(postal, barred, ann, opponent="computer", deadline="none")
    barred.permissions.send_messages = False
    await ann.command(barred, "ready")
    await postal.wait(15 * 24)
    told = await postal.says(boss, "club games")
    for why in ("nobody gave orders", "not started in 7 days", "deleted", "it has no deadline"):
        assert why in told
    assert "I lacked a permission" in told
    plain = await postal.says(postal.cat, "club games")
    assert "Stalled" not in plain and "Lost" not in plain


async def test_a_long_list_has_pages(postal):
    for number in range(11):
        await open_in(postal, postal.guild.channel(), postal.ann, name=f"{number:*<60}")
    listing = await postal.club.ask(postal.bob, "club games")
    found = 0
    while True:
        assert listing.content == listing.text
        found += sum(label.startswith("Join") for label in listing.buttons)
        if listing.buttons["More ▸"].disabled:
            break
        await postal.bob.click(listing, "More ▸")
    assert found == 11


async def test_a_campaign_is_joined_from_the_list(war):  # noqa: F811
    await war.says(war.ann, "campaign new", ruleset="ancient", name="War")
    listing = await war.bob.command(war.guild.channel(), "club games")
    assert "ancient campaign" in listing.text and "a season" in listing.text
    await war.press(war.bob, listing, "Join 1: War")
    assert (await war.look()).side_of(war.bob.id) == "B"
